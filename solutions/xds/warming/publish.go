package exercise

import (
	"context"
	"maps"

	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"google.golang.org/protobuf/proto"

	"github.com/cplab/cplab/lab/xdshost"
)

// Publish puts resources in the cache under key. A type or a resource that has
// not changed keeps its version, whatever OnSend has made of it. A check uses its
// own copy of this file.
func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, release string, resources xdshost.Resources) error {
	next, err := cache.NewSnapshot(release, resources)
	if err != nil {
		return err
	}
	if err := next.ConstructVersionMap(); err != nil {
		return err
	}
	if held, err := snapshots.GetSnapshot(key); err == nil {
		for typeURL := range resources {
			keepVersions(held, next, typeURL)
		}
	}
	return snapshots.SetSnapshot(ctx, key, next)
}

func keepVersions(held cache.ResourceSnapshot, next *cache.Snapshot, typeURL string) {
	before, now := held.GetResources(typeURL), next.GetResources(typeURL)
	if maps.EqualFunc(before, now, func(a, b types.Resource) bool { return proto.Equal(a, b) }) {
		next.Resources[cache.GetResponseType(typeURL)].Version = held.GetVersion(typeURL)
	}
	for name, version := range held.GetVersionMap(typeURL) {
		if proto.Equal(before[name], now[name]) {
			next.VersionMap[typeURL][name] = version
		}
	}
}

// Copy returns a snapshot whose versions can be changed without changing those of
// held. The two share their resources, which must not be edited.
func Copy(held cache.ResourceSnapshot) *cache.Snapshot {
	next := &cache.Snapshot{VersionMap: map[string]map[string]string{}}
	for responseType := range types.UnknownType {
		typeURL, _ := cache.GetResponseTypeURL(responseType) // every type below UnknownType has one
		next.Resources[responseType] = cache.Resources{Version: held.GetVersion(typeURL), Items: maps.Clone(held.GetResourcesAndTTL(typeURL))}
		next.VersionMap[typeURL] = map[string]string{}
		maps.Copy(next.VersionMap[typeURL], held.GetVersionMap(typeURL))
	}
	return next
}
