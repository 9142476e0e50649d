package exercise

import core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"

type TenantHash struct{}

func (TenantHash) ID(node *core.Node) string {
	if node == nil {
		return ""
	}

	if tenant := node.GetMetadata().GetFields()["tenant"].GetStringValue(); tenant != "" {
		return tenant
	}

	return "unassigned"
}
