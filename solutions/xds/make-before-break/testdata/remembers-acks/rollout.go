package exercise

import (
	"context"
	"slices"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

type rollout struct {
	version           string
	switched, removed xdshost.Resources
	acks              map[string]xdshost.Reply
}

var rollouts = map[string]*rollout{}

func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	current, err := snapshots.GetSnapshot(key)
	if err != nil {
		return set(ctx, snapshots, key, version, resources)
	}
	if _, err := cache.NewSnapshot(version, resources); err != nil {
		return err
	}
	added, switched, removed := Stages(current, resources)
	rollouts[key] = &rollout{version, switched, removed, map[string]xdshost.Reply{}}
	return set(ctx, snapshots, key, version+".1", added)
}

func OnReply(ctx context.Context, snapshots cache.SnapshotCache, reply xdshost.Reply) error {
	r := rollouts[reply.Key]
	if r == nil || reply.Rejected {
		return nil
	}
	r.acks[reply.TypeURL] = reply
	if r.acks[resource.RouteType].Version == r.version+".2" {
		delete(rollouts, reply.Key)
		return set(ctx, snapshots, reply.Key, r.version+".3", r.removed)
	}
	for _, typeURL := range []string{resource.ClusterType, resource.EndpointType} {
		if r.acks[typeURL].Version != r.version+".1" {
			return nil
		}
		for _, wanted := range r.removed[typeURL] {
			if !slices.Contains(r.acks[typeURL].Names, cache.GetResourceName(wanted)) {
				return nil
			}
		}
	}
	return set(ctx, snapshots, reply.Key, r.version+".2", r.switched)
}

func set(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	return snapshots.SetSnapshot(ctx, key, snapshot)
}
