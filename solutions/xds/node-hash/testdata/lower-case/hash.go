package exercise

import (
	"strings"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
)

type TenantHash struct{}

func (TenantHash) ID(node *core.Node) string {

	if tenant := node.GetMetadata().GetFields()["tenant"].GetStringValue(); tenant != "" {
		return strings.ToLower(tenant)
	}

	return "unassigned"
}
