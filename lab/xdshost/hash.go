package xdshost

import (
	"strings"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/wire"
)

// HashFunc makes a function a cache.NodeHash. The node may be nil.
type HashFunc func(node *core.Node) string

// ID implements cache.NodeHash.
func (f HashFunc) ID(node *core.Node) string { return f(node) }

func chooseHash(name string, own cache.NodeHash) cache.NodeHash {
	switch field, byMetadata := strings.CutPrefix(name, wire.HashMetadata); {
	case byMetadata:
		return HashFunc(func(node *core.Node) string { return node.GetMetadata().GetFields()[field].GetStringValue() })
	case name == wire.HashCluster:
		return HashFunc((*core.Node).GetCluster)
	case name == wire.HashConstant:
		return HashFunc(func(*core.Node) string { return "all" })
	case name == "" && own != nil:
		return HashFunc(func(node *core.Node) string { return own.ID(claimed(node)) })
	}
	return cache.IDHash{}
}

// claimed is node as a hook gets it: nil if it claims nothing. The library passes nil
// for a Fetch or a Delta request that has no node, but a lab client always sends one,
// to carry its own name.
func claimed(node *core.Node) *core.Node {
	for field := range node.GetMetadata().GetFields() {
		if !strings.HasPrefix(field, "cplab.") {
			return node
		}
	}
	if node.GetId() == "" && node.GetCluster() == "" && node.GetLocality() == nil {
		return nil
	}
	return node
}
