package exercise

import (
	"context"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/cplab/cplab/lab/xdshost"
	"time"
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
	if ctx.Err() == nil {
		return err
	}
	go func() {
		retry, cancel := context.WithTimeout(context.Background(), 10*time.Second)
		defer cancel()
		snapshots.SetSnapshot(retry, key, snapshot)
	}()
	return nil
}
