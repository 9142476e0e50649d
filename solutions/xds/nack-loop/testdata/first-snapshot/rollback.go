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
	if fallback == nil {
		fallback = snapshot
	}
	return snapshots.SetSnapshot(ctx, key, snapshot)
}

func OnReply(ctx context.Context, snapshots cache.SnapshotCache, reply xdshost.Reply) error {
	current, err := snapshots.GetSnapshot(reply.Key)
	if err != nil || !reply.Rejected || current.GetVersion(reply.TypeURL) != reply.Version {
		return nil
	}
	return snapshots.SetSnapshot(ctx, reply.Key, fallback)
}
