package exercise

import core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"

type TenantHash struct{}

func (TenantHash) ID(node *core.Node) string {
	return ""
}
