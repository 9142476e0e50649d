package exercise

import (
	"context"
	"errors"
	"fmt"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

var lastGood = map[string]*cache.Snapshot{}

func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return fmt.Errorf("build snapshot %s: %w", version, err)
	}
	if err = snapshot.Consistent(); err == nil {
		lastGood[key] = snapshot
	}
	if lastGood[key] == nil {
		return err
	}
	return errors.Join(err, snapshots.SetSnapshot(ctx, key, lastGood[key]))
}
