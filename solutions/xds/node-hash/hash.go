package exercise

import core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"

// TenantHash gives every node of one tenant the same snapshot. A node names its
// tenant in the metadata field "tenant".
type TenantHash struct{}

// ID returns the key of node's snapshot. It implements cache.NodeHash, so node
// may be nil.
func (TenantHash) ID(node *core.Node) string {
	// The getters give "" for a node, metadata or field that is missing.
	if tenant := node.GetMetadata().GetFields()["tenant"].GetStringValue(); tenant != "" {
		return tenant
	}
	// Not the id, which a node chooses, and which could be a tenant's name.
	return "unassigned"
}
