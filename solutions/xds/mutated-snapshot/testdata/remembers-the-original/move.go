package exercise

import (
	"context"

	endpoint "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"google.golang.org/protobuf/proto"

	"github.com/cplab/cplab/lab/xdshost"
)

var first = map[string]*endpoint.ClusterLoadAssignment{}

func Move(ctx context.Context, snapshots cache.SnapshotCache, key string, move xdshost.Move) error {
	current, err := snapshots.GetSnapshot(key)
	if err != nil {
		return err
	}
	resources := xdshost.ResourcesOf(current)

	assignments := resources[resource.EndpointType]
	for i := range assignments {
		if cache.GetResourceName(assignments[i]) != move.Cluster {
			continue
		}
		if first[key+move.Cluster] == nil {
			first[key+move.Cluster] = assignments[i].(*endpoint.ClusterLoadAssignment)
		}
		assignment := proto.CloneOf(first[key+move.Cluster])
		xdshost.SetPort(assignment, move.Port)
		assignments[i] = assignment
	}

	next, err := cache.NewSnapshot(move.Version, resources)
	if err != nil {
		return err
	}
	return snapshots.SetSnapshot(ctx, key, next)
}
