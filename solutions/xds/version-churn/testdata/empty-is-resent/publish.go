package exercise

import (
	"context"
	"maps"

	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"google.golang.org/protobuf/proto"

	"github.com/cplab/cplab/lab/xdshost"
)

func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, release string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(release, resources)
	if err != nil {
		return err
	}
	held, err := snapshots.GetSnapshot(key)
	if err != nil {
		return snapshots.SetSnapshot(ctx, key, snapshot)
	}
	same := func(typeURL string) bool {
		return maps.EqualFunc(held.GetResources(typeURL), snapshot.GetResources(typeURL), func(a, b types.Resource) bool { return proto.Equal(a, b) })
	}
	for kind := range types.UnknownType {
		typeURL, _ := cache.GetResponseTypeURL(kind)
		snapshot.Resources[kind].Version = release
		if len(resources[typeURL]) > 0 && same(typeURL) && (kind != types.Endpoint || same(resource.ClusterType)) {
			snapshot.Resources[kind].Version = held.GetVersion(typeURL)
		}
	}
	return snapshots.SetSnapshot(ctx, key, snapshot)
}
