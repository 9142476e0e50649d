package exercise

import (
	"context"
	"time"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

var fresh, _ = context.WithTimeout(context.Background(), 30*time.Second)

func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	if err := snapshots.SetSnapshot(ctx, key, snapshot); err == nil {
		return nil
	}
	return snapshots.SetSnapshot(fresh, key, snapshot)
}
