package xds_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"

	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/model/why"
)

const (
	publishBlue  = "xds publish a shop.yaml blue.yaml"
	publishGreen = "xds publish a shop.yaml green.yaml"
	proxyBlue    = "xds publish a shop-envoy.yaml blue.yaml"
	proxyGreen   = "xds publish a shop-envoy.yaml green.yaml"
	subscribe    = "client start a --subscriber"
	delta        = "client start a --delta"
)

func causes(s *state.State, subject string) []string {
	findings, _ := why.Explain(s, subject) // an unknown subject has no causes
	var ids []string
	for _, finding := range findings {
		ids = append(ids, finding.ID)
	}
	return slices.Compact(ids)
}

// Each case breaks a lab, and then makes the repair that why gives.
func TestWhy(t *testing.T) {
	for _, test := range []struct {
		cause, name string
		breakIt     []string
		repair      []string
	}{
		{"no-snapshot", "", []string{"client start a"}, []string{publishBlue}},
		{"not-connected", "", []string{publishBlue}, []string{"client start a"}},
		{"no-node", "", []string{proxyBlue, subscribe + " --node ''"}, []string{"client stop a", subscribe}},
		{"wrong-key", "", []string{"xds restart --hash metadata.team", proxyBlue, subscribe + " --metadata team=red"}, []string{"xds publish red shop-envoy.yaml blue.yaml"}},
		{"same-version", "", []string{publishBlue, "client start a", publishGreen + " --version v1"}, []string{publishGreen}},
		{"same-version", "after a restart", []string{proxyBlue, subscribe, "xds restart", proxyGreen}, []string{proxyGreen}},
		{"empty-version", "", []string{subscribe, proxyBlue + " --version ''"}, []string{proxyBlue}},
		{"missing-resource", "", []string{"xds publish a shop.yaml", "client start a"}, []string{publishBlue}},
		{"missing-resource", "delta", []string{"xds publish a shop-envoy.yaml", delta}, []string{proxyBlue}},
		{"missing-type", "", []string{"xds publish a secret.yaml", subscribe}, []string{"xds publish a secret.yaml --type-version LDS=1"}},
		{"missing-cluster", "", []string{proxyBlue + " lost-route.yaml", subscribe}, []string{proxyBlue}},
		{"removed-resource", "", []string{proxyBlue, subscribe, "xds publish a shop-envoy.yaml"}, []string{proxyBlue}},
		{"nack-loop", "", []string{proxyBlue, subscribe, proxyBlue + " busy-port.yaml"}, []string{proxyBlue + " --version v1"}},
		{"nack-loop", "grpc", []string{publishBlue, "client start a", publishBlue + " maglev.yaml"}, []string{publishBlue}},
		{"rejected", "delta", []string{proxyBlue, delta, proxyBlue + " busy-port.yaml"}, []string{proxyBlue}},
		{"ads-superset", "at once", []string{"xds restart --ads", proxyBlue + " spare.yaml", subscribe}, []string{proxyBlue, "client reconnect a"}},
		{"ads-superset", "outlives the repair", []string{"xds restart --ads --ordered", proxyBlue, subscribe, proxyGreen + " spare.yaml", proxyGreen}, []string{"client subscribe a EDS"}},
		{"orphaned-watch", "", []string{proxyBlue, subscribe, "xds clear a", proxyGreen}, []string{"client reconnect a"}},
		{"interrupted", "", []string{"xds restart --ads", proxyBlue, subscribe, "! " + proxyGreen + " --cancel-after 1"}, []string{proxyGreen + " --version v2"}},
		{"mutated", "", []string{proxyBlue, subscribe, "xds move a orders green --in-place"}, []string{"xds move a orders green"}},
		{"stale-digest", "", []string{proxyBlue, delta, "xds move a orders green --in-place", "client reconnect a"}, []string{"xds move a orders green"}},
		{"explicit-wildcard", "", []string{proxyBlue, subscribe + " --ask CDS=*"}, []string{"client stop a", subscribe}},
		{"held", "", []string{publishBlue, "client start a", "xds hold a responses", publishGreen, "xds step a"}, []string{"xds release a"}},
		{"held", "from the start", []string{proxyBlue, "xds hold a requests", delta}, []string{"xds step a --count 50"}},
		{"disconnected", "", []string{publishBlue, "client start a", "client disconnect a", publishGreen}, []string{"client reconnect a"}},
		{"wrong-cache", "", []string{"xds restart --cache mux", proxyBlue, subscribe}, []string{"xds update blue.yaml"}},
		{"warming", "", []string{proxyBlue, subscribe, shop + "slower --type-version EDS=v1"}, []string{shop + "slower"}},
		{"warming", "delta", []string{proxyBlue, delta, shop + "slower"}, []string{proxyGreen + " slower"}},
		{"missing-resource", "and a Listener warms", []string{proxyBlue, subscribe, shop + "shop-rerouted"}, []string{proxyBlue}},
		{"partly-applied", "", []string{shop + "one", subscribe, shop + "one-changed two-busy", shop + "one --version v1"}, []string{shop + "one --version v3"}},
		{"partly-applied", "grpc", []string{
			publishBlue + " split canary canary-green", "client start a", publishBlue + " split slower canary-maglev canary-green", publishBlue + " split canary canary-green --version v1",
		}, []string{publishBlue + " split canary canary-green --version v3"}},
		{"ignored-listener", "", []string{publishBlue, subscribe}, []string{proxyBlue}},
		{"no-virtual-host", "", []string{publishBlue + " elsewhere", "client start a"}, []string{publishBlue}},
		{"no-virtual-host", "for the port", []string{"xds publish a port-in-name.yaml", "client start a --target library:7000"}, []string{"xds publish a port-in-name.yaml port-in-domain.yaml"}},
		{"no-endpoints", "", []string{shop + "nobody", subscribe}, []string{proxyBlue}},
		{"backend-stopped", "", []string{publishBlue, "client start a", "backend stop blue"}, []string{"backend start blue", "client request a --until blue"}},
		{"request-failed", "", []string{publishBlue + " nowhere", "client start a", "client request a"}, []string{publishBlue, "client request a --until blue"}},
		{why.NotJudged, "after a failed request", []string{publishBlue + " nowhere", "client start a", "client request a", publishBlue}, []string{"client request a --until blue"}},
		{"orphan", "", []string{publishBlue + " spare.yaml", "client start a"}, []string{publishBlue}},
		{"missing-linear", "", []string{"xds restart --cache mux", "xds publish a shop-envoy.yaml", delta}, []string{"xds update blue.yaml"}},
	} {
		t.Run(strings.TrimSpace(test.cause+" "+test.name), func(t *testing.T) {
			l := start(t, test.breakIt...)
			if got := causes(l.State(), "a"); !slices.Equal(got, []string{test.cause}) {
				t.Fatalf("broken: causes are %v", got)
			}
			l.do(test.repair...)
			if got := causes(l.State(), "a"); !slices.Equal(got, []string{why.InSync}) {
				t.Errorf("repaired: causes are %v", got)
			}
		})
	}
}

func TestWhyOfOtherPeoplesClients(t *testing.T) {
	type (
		request  = discovery.DiscoveryRequest
		response = discovery.DiscoveryResponse
	)
	node := &core.Node{Id: "a"}
	clusters := &request{Node: node, TypeUrl: resource.ClusterType}
	for _, test := range []struct {
		cause string
		first *request
		reply func(*response) *request
	}{
		{why.InSync, clusters, func(r *response) *request {
			return &request{TypeUrl: r.TypeUrl, VersionInfo: r.VersionInfo, ResponseNonce: r.Nonce}
		}},
		{"no-reply", clusters, nil},
		{"stale-nonce", clusters, func(r *response) *request { return &request{TypeUrl: r.TypeUrl, VersionInfo: r.VersionInfo} }},
		{"ack-loop", clusters, func(r *response) *request { return &request{TypeUrl: r.TypeUrl, ResponseNonce: r.Nonce} }},
		{"unknown-type", &request{Node: node, TypeUrl: "type.googleapis.com/envoy.api.v2.Cluster"}, nil},
		{"refused", &request{Node: node}, nil},
		{"too-large", &request{Node: node, TypeUrl: resource.RuntimeType}, nil},
	} {
		t.Run(test.cause, func(t *testing.T) {
			l := start(t, publishBlue)
			if test.cause == "too-large" {
				l.files.Lesson["large.json"] = engine.File{Data: []byte(`{"resources": [{"@type": "` + resource.RuntimeType + `", "name": "` + strings.Repeat("x", 4<<20) + `"}]}`)}
				l.do("xds publish a large.json")
			}
			l.outsider(test.first, test.reply)
			if !l.await(func(s *state.State) bool { return slices.Equal(causes(s, "a"), []string{test.cause}) }) {
				t.Fatalf("causes are %v", causes(l.State(), "a"))
			}
			l.do(publishGreen) // whatever the client does, the lab still settles
		})
	}
}

// An Envoy that the lab did not start answers no fence, and has no admin API that the lab knows.
func TestWhyOfSomeoneElsesEnvoy(t *testing.T) {
	l := start(t, "xds restart --ads --ordered", proxyBlue)
	stream, err := discovery.NewAggregatedDiscoveryServiceClient(l.dial()).StreamAggregatedResources(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	exchange := func(request *discovery.DiscoveryRequest) {
		t.Helper()
		request.Node = &core.Node{Id: "a", UserAgentName: "envoy"}
		response := &discovery.DiscoveryResponse{}
		if err = stream.Send(request); err == nil {
			response, err = stream.Recv()
		}
		request.VersionInfo, request.ResponseNonce = response.GetVersionInfo(), response.GetNonce()
		if err = errors.Join(err, stream.Send(request)); err != nil {
			t.Fatal(err)
		}
	}
	exchange(&discovery.DiscoveryRequest{TypeUrl: resource.ClusterType})
	exchange(&discovery.DiscoveryRequest{TypeUrl: resource.EndpointType, ResourceNames: []string{"orders"}})
	l.await(func(s *state.State) bool { return s.Clients["a"].Types["EDS"].Parked })
	l.do(shop + "slower --type-version EDS=v1")
	if !l.await(func(s *state.State) bool { return slices.Equal(causes(s, "a"), []string{"warming"}) }) {
		t.Errorf("causes are %v", causes(l.State(), "a"))
	}
}

func TestWhyWhileAnUpdateIsOnItsWay(t *testing.T) {
	l := start(t, proxyBlue, subscribe, "xds hold a responses", proxyGreen)
	// Once released, the responses are in the gate and nothing holds them.
	seen := false
	stop := l.Store.Observe(state.ShareAll, func(s *state.State) { seen = seen || slices.Contains(causes(s, "a"), "in-flight") })
	l.do("xds release a")
	stop()
	if !seen {
		t.Error("no state had the cause in-flight")
	}
}
