// Task: every publish resends every type, and after a restart old versions come
// back with new content. Change Publish so that neither happens. The
// endpoints must still be sent again whenever the Clusters change.
//
// 任务：每次发布都会重发所有类型，而且重启之后旧版本会带着新内容再次出现。请修改 Publish，杜绝这两种情况。
// 不过，只要 Cluster 有变化，端点仍然必须重发。

package exercise

import (
	"context"
	"strconv"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

var published int

// Publish makes resources the configuration of every node under key. release
// names the deployment, and is never used twice. Calls never overlap.
func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, release string, resources xdshost.Resources) error {
	published++
	snapshot, err := cache.NewSnapshot(strconv.Itoa(published), resources)
	if err != nil {
		return err
	}
	return snapshots.SetSnapshot(ctx, key, snapshot)
}
