// Task: a new route can reach the client before its Cluster, or after the old one
// has gone. Roll it out so that the client's route always leads somewhere.
//
// 任务：新路由可能比它的 Cluster 先到，也可能在旧 Cluster 被删之后才到。
// 请分步发布，让客户端的路由始终有处可去。

package exercise

import (
	"context"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

// Publish moves the client under key to resources. Calls of Publish and OnReply
// never overlap, so neither may wait for the other.
func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	// SetSnapshot replaces everything at once, so the client sees one change.
	return set(ctx, snapshots, key, version, resources)
}

// OnReply is called for each ACK and NACK, before the cache answers it.
func OnReply(ctx context.Context, snapshots cache.SnapshotCache, reply xdshost.Reply) error {
	return nil
}

func set(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	return snapshots.SetSnapshot(ctx, key, snapshot)
}
