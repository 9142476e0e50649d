package exercise

import (
	"context"
	"slices"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

type rollout struct {
	version             string
	switched, removed   xdshost.Resources
	stage               string
	clusters, endpoints bool
	needs               []string
}

var rollouts = map[string]*rollout{}

func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	if _, err := cache.NewSnapshot(version, resources); err != nil {
		return err
	}
	delete(rollouts, key)
	current, err := snapshots.GetSnapshot(key)
	if err != nil {
		return set(ctx, snapshots, key, version, resources)
	}
	added, switched, removed := Stages(current, resources)
	r := &rollout{version: version, switched: switched, removed: removed, stage: "-add"}
	for _, item := range resources[resource.ClusterType] {
		if c := item.(*clusterv3.Cluster); c.GetType() == clusterv3.Cluster_EDS {
			name := c.GetEdsClusterConfig().GetServiceName()
			if name == "" {
				name = c.GetName()
			}
			r.needs = append(r.needs, name)
			break
		}
	}
	r.endpoints = len(r.needs) == 0
	rollouts[key] = r
	return set(ctx, snapshots, key, version+r.stage, added)
}

func OnReply(ctx context.Context, snapshots cache.SnapshotCache, reply xdshost.Reply) error {
	r := rollouts[reply.Key]
	if r == nil || reply.Version != r.version+r.stage {
		return nil
	}
	if reply.Rejected {
		delete(rollouts, reply.Key)
		return nil
	}
	if r.stage == "-switch" {
		if reply.TypeURL != resource.RouteType {
			return nil
		}
		delete(rollouts, reply.Key)
		return set(ctx, snapshots, reply.Key, r.version, r.removed)
	}
	switch reply.TypeURL {
	case resource.ClusterType:
		r.clusters = true
	case resource.EndpointType:
		r.endpoints = !slices.ContainsFunc(r.needs, func(name string) bool { return !slices.Contains(reply.Names, name) })
	}
	if !r.clusters || !r.endpoints {
		return nil
	}
	r.stage = "-switch"
	return set(ctx, snapshots, reply.Key, r.version+r.stage, r.switched)
}

func set(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	return snapshots.SetSnapshot(ctx, key, snapshot)
}
