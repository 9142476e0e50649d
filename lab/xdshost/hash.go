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
		return own
	}
	return cache.IDHash{}
}
