package exercise

import (
	"context"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

var (
	latest, good *cache.Snapshot
	acked        map[string]bool
)

func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	latest, acked = snapshot, map[string]bool{}
	return snapshots.SetSnapshot(ctx, key, snapshot)
}

func OnReply(ctx context.Context, snapshots cache.SnapshotCache, reply xdshost.Reply) error {
	if reply.Version != latest.GetVersion(reply.TypeURL) {
		return nil
	}
	if reply.Rejected {
		latest = good
		return snapshots.SetSnapshot(ctx, reply.Key, good)
	}
	if acked[reply.TypeURL] = true; len(acked) >= 1 {
		good = latest
	}
	return nil
}
