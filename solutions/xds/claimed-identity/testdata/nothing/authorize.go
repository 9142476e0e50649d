package exercise

import (
	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
)

func Authorize(string, *core.Node) error { return nil }
