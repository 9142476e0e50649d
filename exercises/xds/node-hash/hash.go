// Task: snapshots are published for each tenant, and no node finds one. Make ID
// return a node's tenant, or "unassigned" for a node that has none.
//
// 任务：快照是按租户发布的，却没有 node 找得到。请让 ID 返回 node 的租户；没有租户时返回 "unassigned"。

package exercise

import core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"

// TenantHash gives every node of one tenant the same snapshot. A node names its
// tenant in the metadata field "tenant".
type TenantHash struct{}

// ID returns the key of node's snapshot. It implements cache.NodeHash, so node
// may be nil.
func (TenantHash) ID(node *core.Node) string {
	return node.GetId()
}
