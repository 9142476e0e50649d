package main

import (
	"context"
	"maps"
	"slices"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
)

func publish(ctx context.Context, snapshots cache.SnapshotCache, services []service) error {
	snapshot := &cache.Snapshot{}
	for typeURL, resources := range build(services) {
		snapshot.Resources[cache.GetResponseType(typeURL)] = cache.NewResources("1", slices.Collect(maps.Values(resources)))
	}
	return snapshots.SetSnapshot(ctx, defaultGroup, snapshot)
}
