package main

import core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"

// defaultGroup is the key of the one snapshot.
const defaultGroup = "default"

// byGroup is the NodeHash. So far, all nodes are one group.
type byGroup struct{}

func (byGroup) ID(*core.Node) string { return defaultGroup }
