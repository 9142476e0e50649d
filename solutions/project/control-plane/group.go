package main

import (
	"cmp"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
)

// defaultGroup is that of a service or a node that names none.
const defaultGroup = "default"

// byGroup is the NodeHash: the nodes of a group share one snapshot. A node's cluster is only its
// own claim, so serve nothing secret by it.
type byGroup struct{}

func (byGroup) ID(node *core.Node) string { return cmp.Or(node.GetCluster(), defaultGroup) }
