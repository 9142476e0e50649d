package xds_test

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/model/why"
	"github.com/cplab/cplab/internal/xds/envoy"
)

var withEnvoy = flag.Bool("envoy", false, "run a real Envoy too, as make test-envoy does")

func (l *lab) stream(name string) state.Stream {
	l.t.Helper()
	for _, stream := range l.State().Streams {
		if stream.Name == name {
			return stream
		}
	}
	l.t.Fatalf("%s has no stream", name)
	return state.Stream{}
}

// gist is what is out of the ordinary about a client.
func gist(s state.Stream) string {
	var words []string
	for _, w := range s.Warming {
		words = append(words, fmt.Sprintf("%s warms for %s", w.Name, w.Awaits[0].Name))
	}
	for _, typ := range state.TypeOrder {
		sub := s.Types[typ]
		for word, applies := range map[string]bool{"withheld": sub.Withheld, "rejecting": sub.Rejecting, "stale": sub.Stale} {
			if applies {
				words = append(words, typ+" "+word)
			}
		}
		for word, names := range map[string][]string{"refused": sub.Refused, "applied": sub.Applied, "skipped": sub.Skipped} {
			if len(names) > 0 {
				words = append(words, word+" "+strings.Join(names, " "))
			}
		}
	}
	slices.Sort(words)
	return strings.Join(words, "; ")
}

// conduct is all that two clients must agree on: subscriptions, ACKs, NACKs and what they hold.
func conduct(s state.Stream) string {
	lines := []string{gist(s)}
	for _, typ := range slices.Sorted(maps.Keys(s.Types)) {
		sub := s.Types[typ]
		var holds []string
		for _, name := range slices.Sorted(maps.Keys(sub.Holds)) {
			holds = append(holds, name+"="+sub.Holds[name].Digest)
		}
		lines = append(lines, fmt.Sprintf("%s asks %v (all: %t), ACKed %q, NACKed %t, holds %v", typ, sub.Names, sub.Wildcard, sub.Acked, sub.Nacks > 0, holds))
	}
	return strings.Join(lines, "\n")
}

// move is a command, and what it should lead to.
type move struct {
	line string
	// gist is the subscriber's. delta replaces it under that protocol, unless it is "=".
	gist, delta string
	// serves is what Envoy answers, as LISTENER=REPLY.
	serves string
}

const (
	shop        = proxyBlue + " "
	ordersWarms = "CDS stale; CDS withheld; orders warms for orders"
)

var comparisons = map[string][]move{
	"endpoints and routes move": {
		{proxyGreen, "", "=", "shop=green"},
		{shop + "canary canary-green to-canary", "", "=", "shop=green"},
		{shop, "", "=", "shop=blue"},
	},
	"a changed Cluster waits for endpoints": {
		{shop + "slower --type-version EDS=v1", ordersWarms, "=", "shop=blue"},
		{shop + "slower", "", ordersWarms, "shop=blue"},
		{proxyGreen + " slower", "", "=", "shop=green"},
	},
	"endpoints that came first do not help": {
		{proxyGreen + " --type-version CDS=v1", "", "=", "shop=green"},
		{proxyGreen + " slower --type-version EDS=v2", ordersWarms, "=", "shop=green"},
	},
	"a timeout ends warming": {
		{shop + "impatient --type-version EDS=v1", "?", "=", ""},
		{"client timeout #", "", "=", "shop=blue"},
	},
	"a reconnect while warming": {
		{shop + "slower --type-version EDS=v1", ordersWarms, "=", ""},
		{"client reconnect #", "", ordersWarms, "shop=blue"},
		{proxyGreen + " slower", "", "=", "shop=green"},
	},
	"a new Cluster with no endpoints": {
		{shop + "canary to-canary", "CDS stale; CDS withheld; canary warms for canary", "=", "shop=error"},
		{shop + "canary canary-green to-canary", "", "=", "shop=green"},
	},
	"a Listener waits for new routes only": {
		{shop + "shop-renamed --type-version RDS=v1", "", "=", "shop=blue"},
		{shop + "shop-rerouted", "LDS stale; shop warms for new-routes", "=", "shop=blue"},
		{shop + "shop-rerouted new-routes", "", "=", "shop=blue"},
	},
	"a rollback undoes nothing": {
		{shop + "one", "", "=", "one=first"},
		{shop + "one-changed two-busy", "LDS rejecting; LDS stale; applied one; refused two", "=", "one=second two=error"},
		{shop + "one --version v2", "LDS stale; applied one; refused two", "", ""},
		{shop + "one --version v4", "", "=", "one=first"},
	},
	"a rejected update removes": {
		{shop + "one two", "", "=", "one=first two=other"},
		{shop + "two-homeless", "LDS rejecting; LDS stale; applied one; refused two", "=", "one=error two=other"},
	},
	"a fault inside an Any is one resource's": {
		{shop + "one two-bad-any", "LDS rejecting; LDS stale; applied one; refused two", "=", "one=first"},
		{shop + "one canary-bad-any", "CDS rejecting; CDS stale; refused canary", "=", "shop=blue"},
	},
	"a generated validator rejects everything": {
		{shop + "one two-invalid", "LDS rejecting; LDS stale", "=", "one=error"},
		{shop + "orders-invalid canary", "CDS rejecting; CDS stale", "=", "shop=blue"},
		{shop + "bad-routes", "RDS rejecting; RDS stale", "=", "shop=blue"},
	},
	"an api_listener is ignored": {
		{shop + "two-api", "skipped two", "=", "two=error"},
		{"client reconnect #", "skipped two", "=", ""},
		{shop + "two", "", "=", "two=other"},
	},
}

// TestSubscriberIsLikeEnvoy plays publishes to the subscriber. With -envoy it plays them to a real
// one beside it, which must do the same, say the same on its admin API, and serve what is expected.
func TestSubscriberIsLikeEnvoy(t *testing.T) {
	for name, moves := range comparisons {
		for _, protocol := range []string{"--delta=false", "--delta"} {
			t.Run(name+protocol, func(t *testing.T) {
				t.Parallel()
				l := start(t, "xds restart --ads --ordered", proxyBlue, "client start stand-in --node a --subscriber "+protocol)
				if *withEnvoy {
					l.do("client start real --node a --envoy " + protocol)
				}
				for _, m := range moves {
					if l.do(strings.Replace(m.line, "#", "stand-in", 1)); *withEnvoy && strings.Contains(m.line, "#") {
						l.do(strings.Replace(m.line, "#", "real", 1))
					}
					want := m.gist
					if protocol == "--delta" && m.delta != "=" {
						want = m.delta
					}
					if want == "?" { // Envoy's timer is running
						continue
					}
					if got := gist(l.stream("stand-in")); got != want {
						t.Errorf("after %s, the subscriber has %q, want %q", m.line, got, want)
					}
					publishes := l.State().Publishes
					if stalled := slices.Contains(publishes[len(publishes)-1].Stalled, "stand-in"); strings.HasPrefix(m.line, "xds") && stalled != strings.Contains(want, "warms") {
						t.Errorf("after %s, stalled is %t", m.line, stalled)
					}
					if *withEnvoy {
						l.compareWithEnvoy(m)
					}
				}
			})
		}
	}
}

func (l *lab) compareWithEnvoy(m move) {
	l.t.Helper()
	wire, admin := l.stream("real"), l.State().Envoys["real"]
	if ours, theirs := conduct(l.stream("stand-in")), conduct(wire); ours != theirs {
		l.t.Errorf("after %s, the subscriber has\n%s\nand Envoy has\n%s\n%q", m.line, ours, theirs, admin.Log)
	}
	for _, typ := range []string{"CDS", "LDS"} {
		var warming []string
		for _, w := range wire.Warming {
			if w.Type == typ {
				warming = append(warming, w.Name)
			}
		}
		if active := slices.Sorted(maps.Keys(wire.Types[typ].Holds)); !slices.Equal(active, admin.Active[typ]) || !slices.Equal(warming, admin.Warming[typ]) {
			l.t.Errorf("after %s, the wire says that %s has %v active and %v warming, and the admin API %+v", m.line, typ, active, warming, admin)
		}
	}
	for served := range strings.FieldsSeq(m.serves) {
		listener, reply, _ := strings.Cut(served, "=")
		l.do("client request real --listener " + listener + " --until " + reply)
	}
}

func needEnvoy(t *testing.T) {
	t.Helper()
	if !*withEnvoy {
		t.Skip("make test-envoy runs it")
	}
}

func TestEnvoyStaysOnLoopback(t *testing.T) {
	needEnvoy(t)
	l := start(t, shop+"everywhere outside", "client start a --envoy", "client request a --until error")
	s := l.State()
	if address := s.Envoys["a"].Listeners["everywhere"]; !strings.HasPrefix(address, "127.0.0.1:") {
		t.Errorf("a Listener on 0.0.0.0 is bound to %q", address)
	}
	if !slices.ContainsFunc(s.Events, func(e state.Event) bool { return strings.Contains(e.Summary, "moved [192.0.2.1]") }) {
		t.Error("the timeline does not say that the endpoint was moved")
	}
}

func TestEnvoyOutlivesItsControlPlane(t *testing.T) {
	needEnvoy(t)
	l := start(t, "client start a --envoy --identity shop/a", proxyBlue, "xds restart", "client request a --until blue", proxyGreen+" --version v2", "client request a --until green")
	if got := l.stream("a").Identity; got != "spiffe://cplab/shop/a" {
		t.Errorf("its identity is %q", got)
	}
	l.do("xds hold a responses", proxyBlue, "client request a --until green", "xds release a", "client request a --until blue", "client stop a")
}

func TestSubscriberSharesAPortWithEnvoy(t *testing.T) {
	needEnvoy(t)
	l := start(t, "backend stop blue", proxyGreen+" two-busy", "client start real --node a --envoy", "client start stand-in --node a --subscriber")
	l.compareWithEnvoy(move{serves: "two=other"})
}

func TestEnvoyLosesItsLastClusterAndGetsItBack(t *testing.T) {
	needEnvoy(t)
	l := start(t, "xds restart --ads --ordered", proxyBlue, "client start a --envoy", "xds publish a one --version v2")
	if found := causes(l.State(), "a"); !slices.Equal(found, []string{why.InSync}) {
		t.Errorf("causes are %v", found)
	}
	l.do(proxyGreen+" --version v3", "client request a --until green")
}

func TestEnvoyThatIsKilled(t *testing.T) {
	needEnvoy(t)
	l := start(t, proxyBlue, "client start a --envoy")
	pids := l.PIDs()
	if err := syscall.Kill(pids[0], syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	if !l.await(func(s *state.State) bool { return slices.Equal(causes(s, "a"), []string{"envoy-ended"}) }) {
		t.Fatalf("causes are %v", causes(l.State(), "a"))
	}
	l.do(proxyGreen, "client stop a", "client start a --envoy", "client request a --until green")
}

func TestWithNoEnvoy(t *testing.T) {
	l := start(t)
	for _, program := range []string{"/nonexistent", "false"} {
		t.Setenv(envoy.Variable, program)
		if err := l.try("client start a --envoy"); fault.KindOf(err) != fault.Environment {
			t.Errorf("with %s, got %v, want an error of the environment", program, err)
		}
	}
	l.do(subscribe)
}
