// Task: when its context ends halfway, Publish reports that nothing changed, and
// leaves clients behind. Make the cache, the clients and its result agree.
//
// 任务：context 中途结束时，Publish 报告说什么都没变，还落下了一些客户端。
// 请让缓存、客户端和它的返回值三者一致。

package exercise

import (
	"context"
	"fmt"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

// Publish puts resources in the cache under key, and returns nil if they are now
// the ones in use. ctx has a deadline, and may end at any moment.
func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	if err := snapshots.SetSnapshot(ctx, key, snapshot); err != nil {
		return fmt.Errorf("%s was not published, so nothing has changed: %w", version, err)
	}
	return nil
}
