package xdshost

import (
	"context"
	"fmt"
	"maps"
	"slices"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	endpoint "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"google.golang.org/protobuf/proto"

	"github.com/cplab/cplab/lab/wire"
)

func (p *controlPlane) move(ctx context.Context, request wire.MoveEndpoints) (wire.PublishResult, error) {
	return p.change(func() (string, error) {
		move := Move{Cluster: request.Cluster, Port: request.Port}
		held, err := p.snapshots.GetSnapshot(request.Key)
		if err != nil && request.Version != nil && !request.InPlace {
			// That the key has no snapshot is the hook's to find out, and to report.
			move.Version = *request.Version
			return move.Version, p.hooks.Move(ctx, p.snapshots, request.Key, move)
		}
		if err != nil {
			return "", err
		}
		assignment, ok := held.GetResources(resource.EndpointType)[request.Cluster].(*endpoint.ClusterLoadAssignment)
		if !ok {
			return "", fmt.Errorf("the snapshot under %q has no ClusterLoadAssignment %q", request.Key, request.Cluster)
		}
		if request.InPlace {
			SetPort(assignment, request.Port)
			return held.GetVersion(resource.EndpointType), nil
		}
		if move.Version, err = p.version(request.Version, moved(held, move)); err != nil {
			return "", err
		}
		return move.Version, p.hooks.Move(ctx, p.snapshots, request.Key, move)
	}), nil
}

func moveCopy(ctx context.Context, snapshots cache.SnapshotCache, key string, move Move) error {
	held, err := snapshots.GetSnapshot(key)
	if err != nil {
		return err
	}
	return setSnapshot(ctx, snapshots, key, move.Version, moved(held, move))
}

// moved returns the content of held after move, and leaves held as it is.
func moved(held cache.ResourceSnapshot, move Move) Resources {
	resources := ResourcesOf(held)
	for i, r := range resources[resource.EndpointType] {
		if assignment, ok := r.(*endpoint.ClusterLoadAssignment); ok && assignment.GetClusterName() == move.Cluster {
			assignment = proto.CloneOf(assignment)
			SetPort(assignment, move.Port)
			resources[resource.EndpointType][i] = assignment
		}
	}
	return resources
}

// SetPort edits assignment, so that each of its endpoints has port.
func SetPort(assignment *endpoint.ClusterLoadAssignment, port uint32) {
	for _, locality := range assignment.GetEndpoints() {
		for _, member := range locality.GetLbEndpoints() {
			if socket := member.GetEndpoint().GetAddress().GetSocketAddress(); socket != nil {
				socket.PortSpecifier = &core.SocketAddress_PortValue{PortValue: port}
			}
		}
	}
}

func setPorts(resources Resources, port uint32) {
	for _, r := range resources[resource.EndpointType] {
		if assignment, ok := r.(*endpoint.ClusterLoadAssignment); ok {
			SetPort(assignment, port)
		}
	}
}

// ResourcesOf returns a snapshot's content, with each type sorted by name. The
// map and its slices are new; the messages are the snapshot's own.
func ResourcesOf(snapshot cache.ResourceSnapshot) Resources {
	resources := Resources{}
	for responseType := range types.UnknownType {
		typeURL, _ := cache.GetResponseTypeURL(responseType) // every type below UnknownType has one
		byName := snapshot.GetResources(typeURL)
		if snapshot.GetVersion(typeURL) != "" {
			resources[typeURL] = nil
		}
		for _, name := range slices.Sorted(maps.Keys(byName)) {
			resources[typeURL] = append(resources[typeURL], byName[name])
		}
	}
	return resources
}
