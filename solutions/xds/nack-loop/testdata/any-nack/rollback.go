package exercise

import (
	"context"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

var fallback cache.ResourceSnapshot

func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	fallback, _ = snapshots.GetSnapshot(key)
	return snapshots.SetSnapshot(ctx, key, snapshot)
}

func OnReply(ctx context.Context, snapshots cache.SnapshotCache, reply xdshost.Reply) error {
	if !reply.Rejected {
		return nil
	}
	return snapshots.SetSnapshot(ctx, reply.Key, fallback)
}
