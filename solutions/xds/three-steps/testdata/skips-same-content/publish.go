package exercise

import (
	"context"
	"maps"
	"slices"

	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"google.golang.org/protobuf/proto"

	"github.com/cplab/cplab/lab/xdshost"
)

func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	if err := snapshot.Consistent(); err != nil {
		return err
	}
	if held, err := snapshots.GetSnapshot(key); err == nil && maps.EqualFunc(xdshost.ResourcesOf(held), xdshost.ResourcesOf(snapshot), func(a, b []types.Resource) bool {
		return slices.EqualFunc(a, b, func(a, b types.Resource) bool { return proto.Equal(a, b) })
	}) {
		return nil
	}
	return snapshots.SetSnapshot(ctx, key, snapshot)
}
