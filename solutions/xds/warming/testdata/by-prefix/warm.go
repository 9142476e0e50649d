package exercise

import (
	"context"
	"fmt"
	"strings"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

var sent int

func OnSend(ctx context.Context, snapshots cache.SnapshotCache, response xdshost.Response) error {
	var names []string
	for _, r := range response.Changed {
		if c, ok := r.(*clusterv3.Cluster); ok && c.GetType() == clusterv3.Cluster_EDS {
			name := c.GetEdsClusterConfig().GetServiceName()
			if name == "" {
				name = c.GetName()
			}
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return nil
	}
	held, err := snapshots.GetSnapshot(response.Key)
	if err != nil {
		return err
	}
	next := Copy(held)
	sent++
	version := fmt.Sprint("warm-", sent)
	next.Resources[types.Endpoint].Version = version
	for _, name := range names {
		for other := range next.VersionMap[resource.EndpointType] {
			if strings.HasPrefix(other, name) {
				next.VersionMap[resource.EndpointType][other] = version
			}
		}
	}
	return snapshots.SetSnapshot(ctx, response.Key, next)
}
