// Task: a bad snapshot replaces the good one, and clients are served from it.
// Change Publish so that a bad snapshot is refused, and the last good one stays.
//
// 任务：坏快照会替换掉好快照，并被下发给客户端。请修改 Publish，拒绝坏快照，保住最后一个好的。

package exercise

import (
	"context"
	"fmt"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

// Publish makes resources the configuration of every node under key.
func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return fmt.Errorf("build snapshot %s: %w", version, err)
	}
	return snapshots.SetSnapshot(ctx, key, snapshot)
}
