package exercise

import (
	"context"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"github.com/cplab/cplab/lab/xdshost"
)

func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	if held, err := snapshots.GetSnapshot(key); err == nil && held.GetVersion(resource.ListenerType) == version {
		return nil
	}
	if err := snapshot.Consistent(); err != nil {
		return err
	}
	return snapshots.SetSnapshot(ctx, key, snapshot)
}
