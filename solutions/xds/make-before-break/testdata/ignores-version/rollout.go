package exercise

import (
	"context"
	"slices"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

type stage struct {
	version   string
	resources xdshost.Resources
	awaited   []resource.Type
}

var rollouts = map[string][]stage{}

func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	current, err := snapshots.GetSnapshot(key)
	if err != nil {
		return set(ctx, snapshots, key, version, resources)
	}
	if _, err := cache.NewSnapshot(version, resources); err != nil {
		return err
	}
	added, switched, removed := Stages(current, resources)
	stages := []stage{
		{version + "-add", added, []resource.Type{resource.ClusterType, resource.EndpointType}},
		{version + "-switch", switched, []resource.Type{resource.RouteType}},
		{version, removed, nil},
	}
	rollouts[key] = stages
	return set(ctx, snapshots, key, stages[0].version, stages[0].resources)
}

func OnReply(ctx context.Context, snapshots cache.SnapshotCache, reply xdshost.Reply) error {
	stages := rollouts[reply.Key]
	if len(stages) < 2 || !stages[0].isAcceptedBy(reply) {
		return nil
	}
	stages[0].awaited = slices.DeleteFunc(stages[0].awaited, func(typeURL resource.Type) bool { return typeURL == reply.TypeURL })
	if len(stages[0].awaited) > 0 {
		return nil
	}
	rollouts[reply.Key] = stages[1:]
	return set(ctx, snapshots, reply.Key, stages[1].version, stages[1].resources)
}

func (s stage) isAcceptedBy(reply xdshost.Reply) bool {
	for _, r := range s.resources[reply.TypeURL] {
		if !slices.Contains(reply.Names, cache.GetResourceName(r)) {
			return false
		}
	}
	return !reply.Rejected
}

func set(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	return snapshots.SetSnapshot(ctx, key, snapshot)
}
