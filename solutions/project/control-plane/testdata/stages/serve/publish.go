package main

import (
	"context"

	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
)

// publishNothing names each type, since one that is left out has no version, and is never answered.
func publishNothing(ctx context.Context, snapshots cache.SnapshotCache) error {
	snapshot, err := cache.NewSnapshot("1", map[resource.Type][]types.Resource{
		resource.ListenerType: nil, resource.RouteType: nil, resource.ClusterType: nil, resource.EndpointType: nil,
	})
	if err != nil {
		return err
	}
	return snapshots.SetSnapshot(ctx, defaultGroup, snapshot)
}
