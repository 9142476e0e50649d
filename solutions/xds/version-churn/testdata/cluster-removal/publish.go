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

func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	held, _ := snapshots.GetSnapshot(key)
	before, _ := held.(*cache.Snapshot)
	unchanged := func(typeURL string) bool {
		return before != nil && same(before.GetResources(typeURL), snapshot.GetResources(typeURL))
	}
	for index := range types.UnknownType {
		typeURL, err := cache.GetResponseTypeURL(index)
		if err != nil {
			return err
		}
		keep := unchanged(typeURL)
		if typeURL == resource.EndpointType {
			old := before.GetResources(resource.ClusterType)
			for name, c := range snapshot.GetResources(resource.ClusterType) {
				keep = keep && proto.Equal(old[name], c)
			}
		}
		snapshot.Resources[index].Version = version
		if keep {
			snapshot.Resources[index].Version = before.GetVersion(typeURL)
		}
	}
	return snapshots.SetSnapshot(ctx, key, snapshot)
}

func same(a, b map[string]types.Resource) bool {
	return maps.EqualFunc(a, b, func(x, y types.Resource) bool { return proto.Equal(x, y) })
}
