package xdshost

import (
	"testing"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/cplab/cplab/lab/wire"
)

func TestEveryHashTakesANilNode(t *testing.T) {
	tenant := &structpb.Struct{Fields: map[string]*structpb.Value{"tenant": structpb.NewStringValue("red")}}
	node := &core.Node{Id: "edge-a", Cluster: "edge", Metadata: tenant}
	own := HashFunc(func(*core.Node) string { return "own" })
	for _, test := range []struct {
		name        string
		own         cache.NodeHash
		key, nilKey string
	}{
		{"", nil, "edge-a", ""},
		{"", own, "own", "own"},
		{wire.HashCluster, own, "edge", ""},
		{wire.HashConstant, own, "all", "all"},
		{wire.HashMetadata + "tenant", own, "red", ""},
		{wire.HashMetadata + "zone", own, "", ""},
	} {
		if hash := chooseHash(test.name, test.own); hash.ID(node) != test.key || hash.ID(nil) != test.nilKey {
			t.Errorf("%q gives the keys %q and %q, want %q and %q", test.name, hash.ID(node), hash.ID(nil), test.key, test.nilKey)
		}
	}
}
