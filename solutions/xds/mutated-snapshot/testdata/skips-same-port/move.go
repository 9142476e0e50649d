package exercise

import (
	"context"

	endpoint "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"google.golang.org/protobuf/proto"

	"github.com/cplab/cplab/lab/xdshost"
)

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
		assignment := proto.CloneOf(assignments[i].(*endpoint.ClusterLoadAssignment))
		xdshost.SetPort(assignment, move.Port)
		if proto.Equal(assignments[i], assignment) {
			return nil
		}
		assignments[i] = assignment
	}

	next, err := cache.NewSnapshot(move.Version, resources)
	if err != nil {
		return err
	}
	return snapshots.SetSnapshot(ctx, key, next)
}
