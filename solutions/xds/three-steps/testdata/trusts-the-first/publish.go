package exercise

import (
	"context"
	"fmt"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return fmt.Errorf("build snapshot %s: %w", version, err)
	}

	_, none := snapshots.GetSnapshot(key)
	if err := snapshot.Consistent(); err != nil && none == nil {
		return fmt.Errorf("refuse snapshot %s: %w", version, err)
	}
	return snapshots.SetSnapshot(ctx, key, snapshot)
}
