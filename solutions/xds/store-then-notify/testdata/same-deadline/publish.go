package exercise

import (
	"context"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/cplab/cplab/lab/xdshost"
)

func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	err = snapshots.SetSnapshot(ctx, key, snapshot)
	if err == nil {
		return nil
	}
	deadline, _ := ctx.Deadline()
	retry, cancel := context.WithDeadline(context.Background(), deadline)
	defer cancel()
	return snapshots.SetSnapshot(retry, key, snapshot)
}
