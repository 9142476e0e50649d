package exercise

import (
	"context"
	"maps"

	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"google.golang.org/protobuf/proto"

	"github.com/cplab/cplab/lab/xdshost"
)

func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, release string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(release, resources)
	if err != nil {
		return err
	}
	previous, missing := snapshots.GetSnapshot(key)
	equal := func(a, b types.Resource) bool { return proto.Equal(a, b) }
	for typeURL := range resources {
		held := &snapshot.Resources[cache.GetResponseType(typeURL)]
		if missing == nil && maps.EqualFunc(previous.GetResources(typeURL), snapshot.GetResources(typeURL), equal) {
			held.Version = previous.GetVersion(typeURL)
		}
	}
	if snapshot.Resources[types.Cluster].Version == release {
		snapshot.Resources[types.Endpoint].Version = release
	}
	return snapshots.SetSnapshot(ctx, key, snapshot)
}
