package xds_test

import (
	"errors"
	"flag"
	"io"
	"maps"
	"net"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	clusterservice "github.com/envoyproxy/go-control-plane/envoy/service/cluster/v3"
	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"golang.org/x/net/http2"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/model/state"
)

var loopFor = flag.Duration("loop", 0, "how long TestNACKLoop leaves the loop running")

// The lessons and why describe this version's behaviour, some of which v0.15.0 changes.
func TestLibraryVersion(t *testing.T) {
	module, err := os.ReadFile("../../../../go.mod")
	if err != nil {
		t.Fatal(err)
	}
	got := regexp.MustCompile(`(?m)envoyproxy/go-control-plane .*$`).FindAllString(string(module), -1)
	if want := []string{"envoyproxy/go-control-plane v0.14.0"}; !slices.Equal(got, want) {
		t.Errorf("go.mod has %q, and the xds chapter teaches %q", got, want)
	}
}

func TestDeltaSendsOnlyWhatChanged(t *testing.T) {
	l := start(t, proxyBlue+" --filler 9", "client start sotw --node a --subscriber", "client start delta --node a --delta", proxyGreen+" --filler 9")
	if p := l.State().Publishes[1]; p.Changed != 1 || p.Sent["delta"].Resources != 1 || p.Sent["sotw"].Resources != 22 {
		t.Errorf("changed %d, sent %+v; want 1 changed, 1 sent by Delta and all 22 by SotW", p.Changed, p.Sent)
	}
	l.do(proxyGreen, "client reconnect delta")
	if s := l.State().Clients["a"]; s.Name != "delta" || s.Stale || len(s.Types["CDS"].Holds) != 1 || s.Types["CDS"].Resources != 0 {
		t.Errorf("after removals and a reconnect, it should hold one Cluster and be sent none: %+v", s)
	}
}

func TestClientKeepsWhatItHasAcrossARestart(t *testing.T) {
	l := start(t, publishBlue, "client start a", "xds restart", publishBlue)
	if s := l.State().Clients["a"]; s.Stale || len(s.Types) != 4 {
		t.Errorf("it has all four types, and should not be stale: %+v", s)
	}
}

func TestOrderedADS(t *testing.T) {
	l := start(t, "xds restart --ads --ordered", proxyBlue, subscribe)
	for range 5 {
		l.do("xds hold a responses", proxyGreen)
		var order []string
		for _, held := range l.State().Clients["a"].Held {
			order = append(order, held.Type)
		}
		if want := []string{"CDS", "EDS", "LDS", "RDS"}; !slices.Equal(order, want) {
			t.Fatalf("sent %v, want %v", order, want)
		}
		l.do("xds release a")
	}
}

func TestWhatBecomesOfWatches(t *testing.T) {
	l := start(t, proxyBlue, subscribe, "client subscribe a EDS orders other", "client stop a")
	var fates []string
	for _, w := range l.State().EndedWatches {
		if w.Type == "EDS" {
			fates = append(fates, w.Status)
		}
	}
	if want := []string{"answered", "replaced", "cancelled"}; !slices.Equal(fates, want) || l.State().WatchCounts["a"] != 0 {
		t.Errorf("EDS watches were %v with %v left, want %v and none", fates, l.State().WatchCounts, want)
	}
	l.do("xds restart --leak-watches", proxyBlue, subscribe, "client reconnect a", "client stop a")
	if s := l.State(); s.WatchCounts["a"] != 8 || len(s.Watches) != 8 || s.Watches[0].Status != "leaked" {
		t.Errorf("two closed streams should leave 8 leaked watches: the cache counts %v, the state has %+v", s.WatchCounts, s.Watches)
	}
	l.do(proxyGreen)
	if count := l.State().WatchCounts["a"]; count != 0 {
		t.Errorf("a new version should answer the leaked watches, but %d are left", count)
	}
}

func TestSecretsAreServedButNotShown(t *testing.T) {
	l := start(t, "xds publish a secret.yaml", "client start a --identity shop/a", "client start d --node a --delta")
	s := l.State()
	if got := s.Streams[0]; got.Identity != "spiffe://cplab/shop/a" || len(got.Types["SDS"].Holds) != 1 || s.Streams[1].Identity != "" {
		t.Fatalf("the first stream alone should have an identity, and hold the Secret: %+v", s.Streams)
	}
	redacted := 0
	for _, event := range s.Events {
		detail := l.Store.Detail(event.Seq)
		if strings.Contains(detail, "not-a-real-key") {
			t.Errorf("the key is shown in:\n%s", detail)
		}
		if strings.Contains(detail, "[redacted]") && strings.Contains(detail, "public-part") {
			redacted++
		}
	}
	if redacted != 2 {
		t.Errorf("%d events show the Secret with its key redacted, want one for each client", redacted)
	}
}

func TestServiceOfOneType(t *testing.T) {
	l := start(t, publishBlue)
	stream, err := clusterservice.NewClusterDiscoveryServiceClient(l.dial()).DeltaClusters(t.Context())
	if err == nil {
		err = stream.Send(&discovery.DeltaDiscoveryRequest{Node: &core.Node{Id: "a"}})
	}
	if err != nil {
		t.Fatal(err)
	}
	response, err := stream.Recv()
	if err == nil {
		err = stream.Send(&discovery.DeltaDiscoveryRequest{ResponseNonce: response.GetNonce()})
	}
	if err != nil || !l.await(func(s *state.State) bool { return s.Clients["a"].Types["CDS"].Parked && !s.Clients["a"].Stale }) {
		t.Errorf("error %v, stream %+v; want a parked CDS watch", err, l.State().Clients["a"])
	}
}

func TestDeltaWildcardOutlastsAName(t *testing.T) {
	l := start(t, publishBlue)
	stream, err := discovery.NewAggregatedDiscoveryServiceClient(l.dial()).DeltaAggregatedResources(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		request  *discovery.DeltaDiscoveryRequest
		names    int
		wildcard bool
	}{
		{&discovery.DeltaDiscoveryRequest{}, 0, true},
		{&discovery.DeltaDiscoveryRequest{ResourceNamesSubscribe: []string{"extra"}}, 1, true},
		{&discovery.DeltaDiscoveryRequest{ResourceNamesSubscribe: []string{"more"}, ResourceNamesUnsubscribe: []string{"*"}}, 2, false},
	} {
		step.request.Node, step.request.TypeUrl = &core.Node{Id: "a"}, resource.ClusterType
		if err := stream.Send(step.request); err != nil {
			t.Fatal(err)
		}
		l.await(func(s *state.State) bool {
			sub, asked := s.Clients["a"].Types["CDS"]
			return asked && len(sub.Names) == step.names
		})
		if got := l.State().Clients["a"].Types["CDS"].Wildcard; got != step.wildcard {
			t.Errorf("after %v, wildcard is %t", step.request, got)
		}
	}
}

// A default gRPC server answers the third ping in a row with a GOAWAY.
func TestKeepalivePingsAreWelcome(t *testing.T) {
	conn, err := net.Dial("tcp", start(t).XDSAddress())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	framer := http2.NewFramer(conn, conn)
	_, err = io.WriteString(conn, http2.ClientPreface)
	err = errors.Join(err, framer.WriteSettings())
	for pongs := 0; err == nil && pongs < 10; {
		var frame http2.Frame
		frame, err = framer.ReadFrame()
		switch frame.(type) {
		case *http2.GoAwayFrame:
			t.Fatalf("GOAWAY after %d pings", pongs)
		case *http2.PingFrame:
			pongs++
			err = framer.WritePing(false, [8]byte{})
		case *http2.SettingsFrame:
			if !frame.Header().Flags.Has(http2.FlagSettingsAck) {
				err = framer.WritePing(false, [8]byte{})
			}
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAGRPCClientIsNotWaitedForOnAClusterOfNoWeight(t *testing.T) {
	t.Parallel()
	l := start(t, "xds publish a shop.yaml blue.yaml canary canary-green all-canary", "client start a", "client request a")
	if s := l.State(); s.Replies["a"] != "green" {
		t.Errorf("the reply is %q", s.Replies["a"])
	}
}

func TestWeightedCanary(t *testing.T) {
	l := start(t, publishBlue+" split canary canary-green", "client start a", "client request a --count 200")
	s := l.State()
	if routes := s.Clients["a"].Types["RDS"].Holds["shop-routes"].Routes; len(routes) != 1 || !maps.Equal(routes[0].Weights, map[string]int{"orders": 3, "canary": 1}) {
		t.Errorf("the routes are %+v", routes)
	}
	// The chance that either has none is below 1e-24.
	if counts := s.ReplyCounts["a"]; counts["blue"]+counts["green"] != 200 || counts["blue"] == 0 || counts["green"] == 0 || s.Requests["a"][0].Old {
		t.Errorf("of 200 requests, the counts are %v, and the latest %+v", counts, s.Requests["a"])
	}
	l.do("xds publish b shop.yaml green.yaml")
	if l.State().Requests["a"][0].Old {
		t.Error("a publish under another key has made the replies old")
	}
	l.do(publishGreen)
	if s = l.State(); len(s.ReplyCounts["a"]) > 0 || !s.Requests["a"][0].Old || s.RequestCounts["a"] != 200 {
		t.Errorf("after a publish, the counts are %v of %v, and the latest %+v", s.ReplyCounts, s.RequestCounts, s.Requests["a"])
	}
}

func TestBadCommandsAreUsageErrors(t *testing.T) {
	l := start(t, publishBlue, "client start a", "client start s --subscriber")
	for _, line := range []string{
		"xds restart --hash tenant", "xds restart --cache linear", "xds clear b", "xds hold a acks", "xds step a", "xds release a",
		"xds update", "xds update shop.yaml", "xds move a orders pink", publishBlue + " --type-version XDS=1",
		"client start b --ask EDS", "client start b --identity 'a b'", "client subscribe a EDS", "client subscribe s XDS", "client reconnect b",
		"client start 'a\x01b'", "client start b --node " + strings.Repeat("n", 5<<10), "client start b --ask EDS=" + strings.Repeat("n", 5<<10),
		"client subscribe s EDS 'a\x1b'", publishBlue + " --version " + strings.Repeat("v", 5<<10), "xds hold 'a\x01' requests", "backend start 'a\x01'",
		"client start b --metadata cplab.client=a", "client start b --envoy --subscriber", "client start b --envoy --node ''", "client timeout a", "backend stop pink",
	} {
		if err := l.try(line); err == nil || fault.KindOf(err) != fault.Usage {
			t.Errorf("%s: got %v, want a usage error", line, err)
		}
	}
}

func TestNACKLoop(t *testing.T) {
	l := start(t, proxyBlue, subscribe, proxyBlue+" busy-port.yaml")
	nacks := func(s *state.State) int { return s.Clients["a"].Types["LDS"].Nacks }
	heap := func() uint64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc >> 10
	}
	began, before, heapBefore := time.Now(), l.State(), heap()
	for seen := nacks(before); seen < nacks(before)+3 || time.Since(began) < *loopFor; seen = nacks(l.State()) {
		if !l.await(func(s *state.State) bool { return nacks(s) > seen }) {
			t.Fatal("the loop stopped by itself")
		}
	}
	after := l.State()
	rounds, elapsed := nacks(after)-nacks(before), time.Since(began)
	t.Logf("%d rounds in %s; heap %d KB, then %d KB; events %d, then %d", rounds, elapsed, heapBefore, heap(), len(before.Events), len(after.Events))
	// A slow machine only lowers the rate.
	if limit := 2 + int(5*elapsed.Seconds()); rounds > limit {
		t.Errorf("%d rounds, want at most %d", rounds, limit)
	}
	if len(after.Events) > len(before.Events)+2 {
		t.Errorf("the timeline grew from %d events to %d; a loop should fold", len(before.Events), len(after.Events))
	}
}
