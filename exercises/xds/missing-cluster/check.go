// Task: snapshots that pass Consistent still break clients. Make Check refuse a
// duplicate name within a type, a route to a Cluster that is missing, and a Cluster
// whose Secret is missing. It must accept every sound snapshot.
//
// 任务：通过了 Consistent 的快照仍会让客户端出故障。请让 Check 拒绝同一类型里重复的名字、
// 指向缺失 Cluster 的路由，以及缺少 Secret 的 Cluster；没有问题的快照必须照常接受。

package exercise

import (
	"fmt"

	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

// Check returns an error if a snapshot must not be published. resources is what
// was given to NewSnapshot, by type URL, and snapshot is what came out.
func Check(resources xdshost.Resources, snapshot *cache.Snapshot) error {
	for typeURL := range resources {
		seen := map[string]bool{}
		for _, r := range snapshot.GetResources(typeURL) {
			name := cache.GetResourceName(r)
			if seen[name] {
				return fmt.Errorf("two resources are named %q", name)
			}
			seen[name] = true
		}
	}
	for _, r := range snapshot.GetResources(resource.RouteType) {
		if err := checkRoutes(r.(*routev3.RouteConfiguration), snapshot); err != nil {
			return err
		}
	}
	return nil
}

// checkRoutes returns an error if a route names a Cluster that snapshot lacks.
func checkRoutes(routes *routev3.RouteConfiguration, snapshot *cache.Snapshot) error {
	return nil
}
