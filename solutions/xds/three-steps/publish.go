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
	// SetSnapshot answers parked watches before it returns, so this is the last
	// moment at which a bad snapshot can be kept from clients.
	if err := snapshot.Consistent(); err != nil {
		return fmt.Errorf("refuse snapshot %s: %w", version, err)
	}
	return snapshots.SetSnapshot(ctx, key, snapshot)
}
