// Task: this MuxCache serves only some clients. Make it serve them all, with
// endpoints from the LinearCache and everything else from the snapshots.
//
// 任务：这个 MuxCache 只能服务一部分客户端。请让它服务所有客户端：
// 端点来自 LinearCache，其余一切来自快照。

package exercise

import (
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
)

// Mux returns the cache that the server asks. snapshots is the SnapshotCache, and
// endpoints is a LinearCache of ClusterLoadAssignments.
func Mux(snapshots, endpoints cache.Cache) cache.Cache {
	return &cache.MuxCache{
		Classify: func(request *cache.Request) string { return request.GetTypeUrl() },
		Caches: map[string]cache.Cache{
			resource.ListenerType: snapshots,
			resource.RouteType:    snapshots,
			resource.ClusterType:  snapshots,
			resource.EndpointType: endpoints,
		},
	}
}
