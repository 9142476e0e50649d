package exercise

import (
	"context"
	"time"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	if held, err := snapshots.GetSnapshot(key); err == nil && held.GetVersion(resource.ClusterType) == version {
		return nil
	}
	if err := snapshots.SetSnapshot(ctx, key, snapshot); err == nil {
		return nil
	}
	fresh, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	return snapshots.SetSnapshot(fresh, key, snapshot)
}
