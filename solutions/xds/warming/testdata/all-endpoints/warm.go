package exercise

import (
	"cmp"
	"context"
	"crypto/rand"

	cluster "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

func OnSend(ctx context.Context, snapshots cache.SnapshotCache, response xdshost.Response) error {
	var awaited []string
	for _, r := range response.Changed {
		if c, ok := r.(*cluster.Cluster); ok && c.GetType() == cluster.Cluster_EDS {
			awaited = append(awaited, cmp.Or(c.GetEdsClusterConfig().GetServiceName(), c.GetName()))
		}
	}
	if len(awaited) == 0 {
		return nil
	}
	held, err := snapshots.GetSnapshot(response.Key)
	if err != nil {
		return err
	}
	next, version := Copy(held), rand.Text()[:8]
	next.Resources[types.Endpoint].Version = version
	for name := range next.VersionMap[resource.EndpointType] {
		next.VersionMap[resource.EndpointType][name] = version
	}
	return snapshots.SetSnapshot(ctx, response.Key, next)
}
