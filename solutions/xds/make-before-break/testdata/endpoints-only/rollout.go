package exercise

import (
	"context"
	"slices"

	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

type step struct {
	version   string
	resources xdshost.Resources
	awaits    map[string][]string
}

var plans = map[string][]step{}

func namesOf(items []types.Resource) []string {
	var names []string
	for _, r := range items {
		names = append(names, cache.GetResourceName(r))
	}
	return names
}

func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	if _, err := cache.NewSnapshot(version, resources); err != nil {
		return err
	}
	current, err := snapshots.GetSnapshot(key)
	if err != nil {
		return set(ctx, snapshots, key, version, resources)
	}
	added, switched, removed := Stages(current, resources)
	first := map[string][]string{}
	first[resource.ClusterType] = namesOf(resources[resource.ClusterType])
	if names := namesOf(resources[resource.EndpointType]); len(names) > 0 {
		first = map[string][]string{resource.EndpointType: names}
	}
	second := map[string][]string{resource.RouteType: namesOf(resources[resource.RouteType])}
	plans[key] = []step{{version + "-add", added, first}, {version + "-switch", switched, second}, {version, removed, nil}}
	return set(ctx, snapshots, key, version+"-add", added)
}

func OnReply(ctx context.Context, snapshots cache.SnapshotCache, reply xdshost.Reply) error {
	plan := plans[reply.Key]
	if len(plan) < 2 || reply.Version != plan[0].version {
		return nil
	}
	names, awaited := plan[0].awaits[reply.TypeURL]
	if !awaited {
		return nil
	}
	if reply.Rejected {
		delete(plans, reply.Key)
		return nil
	}
	for _, name := range names {
		if !slices.Contains(reply.Names, name) {
			return nil
		}
	}
	delete(plan[0].awaits, reply.TypeURL)
	if len(plan[0].awaits) > 0 {
		return nil
	}
	plans[reply.Key] = plan[1:]
	return set(ctx, snapshots, reply.Key, plan[1].version, plan[1].resources)
}

func set(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	return snapshots.SetSnapshot(ctx, key, snapshot)
}
