package exercise

import (
	"context"
	"crypto/rand"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

func OnSend(ctx context.Context, snapshots cache.SnapshotCache, response xdshost.Response) error {
	if response.TypeURL != resource.ClusterType {
		return nil
	}
	var names []string
	for _, r := range response.Changed {
		c, ok := r.(*clusterv3.Cluster)
		if !ok || c.GetType() != clusterv3.Cluster_EDS {
			continue
		}
		name := c.GetEdsClusterConfig().GetServiceName()
		if name == "" {
			name = c.GetName()
		}
		names = append(names, name, c.GetName())
	}
	if len(names) == 0 {
		return nil
	}
	held, err := snapshots.GetSnapshot(response.Key)
	if err != nil {
		return err
	}
	next, version := Copy(held), rand.Text()
	next.Resources[types.Endpoint].Version = version
	for _, name := range names {
		if _, ok := next.VersionMap[resource.EndpointType][name]; ok {
			next.VersionMap[resource.EndpointType][name] = version
		}
	}
	return snapshots.SetSnapshot(ctx, response.Key, next)
}
