package xds_test

import (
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
		{"no-node", "", []string{publishBlue, subscribe + " --node ''"}, []string{"client stop a", subscribe}},
		{"wrong-key", "", []string{"xds restart --hash metadata.team", publishBlue, subscribe + " --metadata team=red"}, []string{"xds publish red shop.yaml blue.yaml"}},
		{"same-version", "", []string{publishBlue, "client start a", publishGreen + " --version v1"}, []string{publishGreen}},
		{"same-version", "after a restart", []string{publishBlue, subscribe, "xds restart", publishGreen}, []string{publishGreen}},
		{"empty-version", "", []string{subscribe, publishBlue + " --version ''"}, []string{publishBlue}},
		{"missing-resource", "", []string{"xds publish a shop.yaml", "client start a"}, []string{publishBlue}},
		{"missing-resource", "delta", []string{"xds publish a shop.yaml", delta}, []string{publishBlue}},
		{"missing-type", "", []string{"xds publish a blue.yaml", subscribe}, []string{"xds publish a blue.yaml --type-version LDS=1,CDS=1"}},
		{"missing-cluster", "", []string{publishBlue + " lost-route.yaml", subscribe}, []string{publishBlue}},
		{"removed-resource", "", []string{publishBlue, subscribe, "xds publish a shop.yaml"}, []string{publishBlue}},
		{"nack-loop", "", []string{publishBlue, subscribe, publishBlue + " busy-port.yaml"}, []string{publishBlue + " --version v1"}},
		{"nack-loop", "grpc", []string{publishBlue, "client start a", publishBlue + " maglev.yaml"}, []string{publishBlue}},
		{"rejected", "delta", []string{publishBlue, delta, publishBlue + " busy-port.yaml"}, []string{publishBlue}},
		{"ads-superset", "at once", []string{"xds restart --ads", publishBlue + " spare.yaml", subscribe}, []string{publishBlue, "client reconnect a"}},
		{"ads-superset", "outlives the repair", []string{"xds restart --ads --ordered", publishBlue, subscribe, publishGreen + " spare.yaml", publishGreen}, []string{"client subscribe a EDS"}},
		{"orphaned-watch", "", []string{publishBlue, subscribe, "xds clear a", publishGreen}, []string{"client reconnect a"}},
		{"interrupted", "", []string{"xds restart --ads", publishBlue, subscribe, "! " + publishGreen + " --cancel-after 1"}, []string{publishGreen + " --version v2"}},
		{"mutated", "", []string{publishBlue, subscribe, "xds move a orders green --in-place"}, []string{"xds move a orders green"}},
		{"stale-digest", "", []string{publishBlue, delta, "xds move a orders green --in-place", "client reconnect a"}, []string{"xds move a orders green"}},
		{"explicit-wildcard", "", []string{publishBlue, subscribe + " --ask CDS=*"}, []string{"client stop a", subscribe}},
		{"held", "", []string{publishBlue, "client start a", "xds hold a responses", publishGreen, "xds step a"}, []string{"xds release a"}},
		{"held", "from the start", []string{publishBlue, "xds hold a requests", delta}, []string{"xds step a --count 50"}},
		{"disconnected", "", []string{publishBlue, "client start a", "client disconnect a", publishGreen}, []string{"client reconnect a"}},
		{"wrong-cache", "", []string{"xds restart --cache mux", publishBlue, subscribe}, []string{"xds update blue.yaml"}},
		{"missing-linear", "", []string{"xds restart --cache mux", "xds publish a shop.yaml", delta}, []string{"xds update blue.yaml"}},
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

func TestWhyWhileAnUpdateIsOnItsWay(t *testing.T) {
	l := start(t, publishBlue, subscribe, "xds hold a responses", publishGreen)
	// Once released, the responses are in the gate and nothing holds them.
	seen := false
	stop := l.Store.Observe(state.ShareAll, func(s *state.State) { seen = seen || slices.Contains(causes(s, "a"), "in-flight") })
	l.do("xds release a")
	stop()
	if !seen {
		t.Error("no state had the cause in-flight")
	}
}
