package exercise

import (
	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	"strings"
)

type TenantHash struct{}

func (TenantHash) ID(node *core.Node) string {
	tenant := strings.TrimSpace(node.GetMetadata().GetFields()["tenant"].GetStringValue())
	if tenant == "" {
		return "unassigned"
	}
	return tenant
}
