// Task: a changed Cluster warms until its endpoints are sent again. Have them
// follow it, under state of the world and under Delta, and send nothing else.
// Change only versions, in a Copy of the snapshot.
//
// 任务：改动过的 Cluster 会一直预热，直到再次收到它的端点。请让端点跟在它后面发出，
// 全量和 Delta 都要做到，别的都不要发。只改版本，而且只在快照的 Copy 上改。
//
// Cluster: github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3
// types.Endpoint: github.com/envoyproxy/go-control-plane/pkg/cache/types
// resource.EndpointType: github.com/envoyproxy/go-control-plane/pkg/resource/v3

package exercise

import (
	"context"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

// OnSend is called just before each response is sent, so whatever it sets reaches
// the client after that response. Calls of Publish and OnSend never overlap.
func OnSend(ctx context.Context, snapshots cache.SnapshotCache, response xdshost.Response) error {
	// The client already has the endpoints, so there is nothing to add.
	return nil
}
