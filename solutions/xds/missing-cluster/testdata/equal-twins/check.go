package exercise

import (
	"fmt"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"google.golang.org/protobuf/proto"

	"github.com/cplab/cplab/lab/xdshost"
)

func Check(resources xdshost.Resources, snapshot *cache.Snapshot) error {
	for _, list := range resources {
		seen := map[string]types.Resource{}
		for _, r := range list {
			name := cache.GetResourceName(r)
			if seen[name] != nil && !proto.Equal(seen[name], r) {
				return fmt.Errorf("two resources are named %q", name)
			}
			seen[name] = r
		}
	}
	clusters := snapshot.GetResources(resource.ClusterType)
	for _, r := range resources[resource.RouteType] {
		for _, host := range r.(*routev3.RouteConfiguration).GetVirtualHosts() {
			for _, route := range host.GetRoutes() {
				if name := route.GetRoute().GetCluster(); name != "" && clusters[name] == nil {
					return fmt.Errorf("no Cluster %q", name)
				}
				for _, share := range route.GetRoute().GetWeightedClusters().GetClusters() {
					if clusters[share.GetName()] == nil {
						return fmt.Errorf("no Cluster %q", share.GetName())
					}
				}
			}
		}
	}
	secrets := snapshot.GetResources(resource.SecretType)
	for _, r := range clusters {
		names, err := SecretNames(r.(*clusterv3.Cluster))
		if err != nil {
			return err
		}
		for _, name := range names {
			if secrets[name] == nil {
				return fmt.Errorf("no Secret %q", name)
			}
		}
	}
	return nil
}
