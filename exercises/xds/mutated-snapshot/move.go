// Task: Move gets the new endpoints to clients, but it changes the previous
// snapshot as it does so. Make it leave all that has been published alone.
//
// 任务：Move 能把新端点送到客户端，但同时也改动了上一个快照。请让它不碰任何已经发布的内容。

package exercise

import (
	"context"

	endpoint "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

// Move gives one cluster's endpoints a new port, and publishes the result.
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
		assignment := assignments[i].(*endpoint.ClusterLoadAssignment)
		xdshost.SetPort(assignment, move.Port)
		assignments[i] = assignment
	}

	next, err := cache.NewSnapshot(move.Version, resources)
	if err != nil {
		return err
	}
	return snapshots.SetSnapshot(ctx, key, next)
}
