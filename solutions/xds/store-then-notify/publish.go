package exercise

import (
	"context"
	"fmt"
	"time"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

// retryTimeout bounds the second attempt, which holds the cache's lock.
const retryTimeout = 5 * time.Second

// Publish puts resources in the cache under key, and returns nil if they are now
// the ones in use. ctx has a deadline, and may end at any moment.
func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	if snapshots.SetSnapshot(ctx, key, snapshot) == nil {
		return nil
	}

	// The snapshot is stored already, and new clients are being served from it.
	// Setting it again answers just the watches that were missed.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), retryTimeout)
	defer cancel()
	if err := snapshots.SetSnapshot(ctx, key, snapshot); err != nil {
		return fmt.Errorf("%s may be stored, but not every client has been told: %w", version, err)
	}
	return nil
}
