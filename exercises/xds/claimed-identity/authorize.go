// Task: any client can get any tenant's Secrets. Change Authorize so that a client
// is served only as the tenant that it really belongs to.
//
// 任务：任何客户端都能拿到任何租户的 Secret。请修改 Authorize，
// 让客户端只能以它真正所属的租户得到服务。

package exercise

import (
	"errors"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
)

// Authorize says whether a request may reach the cache, which keys its snapshots
// by the field "tenant" of the node's metadata. identity is from the client's
// verified certificate, as spiffe://cplab/TENANT/WORKLOAD, or "" if it has none.
// node may be nil.
func Authorize(identity string, node *core.Node) error {
	if node.GetId() == "" {
		return errors.New("a client must say who it is")
	}
	return nil
}
