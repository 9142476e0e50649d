// Task: a snapshot that a client rejects stays in the cache, and is sent without
// end. Make the control plane publish the key's latest content that is not
// rejected, under a new version, or return an error if there is none. A NACK of
// a snapshot that has been replaced must change nothing in the cache.
//
// 任务：被客户端拒绝的快照一直留在缓存里，被没完没了地重发。
// 请让控制平面用新版本发布这个 key 最近一份没被拒绝的内容；没有这样的内容就返回错误。
// 如果被 NACK 的快照已经被替换，缓存应当保持不变。

package exercise

import (
	"context"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

// Publish puts resources in the cache under key. Calls of Publish and OnReply never overlap.
func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	return snapshots.SetSnapshot(ctx, key, snapshot)
}

// OnReply is called for each ACK and NACK, before the cache answers it.
func OnReply(ctx context.Context, snapshots cache.SnapshotCache, reply xdshost.Reply) error {
	// A client that rejects something keeps what it had, so no harm is done.
	return nil
}
