package exercise

import (
	"context"
	"errors"
	"time"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	previous, missing := snapshots.GetSnapshot(key)
	if err = snapshots.SetSnapshot(ctx, key, snapshot); err == nil || missing != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	return errors.Join(err, snapshots.SetSnapshot(ctx, key, previous))
}
