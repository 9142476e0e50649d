package exercise

import (
	"fmt"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

// Check finds a duplicate by counting, and gathers every name before it looks any up.
func Check(resources xdshost.Resources, snapshot *cache.Snapshot) error {
	wanted := map[string][]string{}
	for typeURL, list := range resources {
		if len(list) != len(snapshot.GetResources(typeURL)) {
			return fmt.Errorf("duplicate %s", typeURL)
		}
		for _, r := range list {
			switch r := r.(type) {
			case *clusterv3.Cluster:
				names, err := SecretNames(r)
				if err != nil {
					return err
				}
				wanted[resource.SecretType] = append(wanted[resource.SecretType], names...)
			case *routev3.RouteConfiguration:
				for _, host := range r.GetVirtualHosts() {
					for _, route := range host.GetRoutes() {
						switch target := route.GetRoute().GetClusterSpecifier().(type) {
						case *routev3.RouteAction_Cluster:
							wanted[resource.ClusterType] = append(wanted[resource.ClusterType], target.Cluster)
						case *routev3.RouteAction_WeightedClusters:
							for _, weighted := range target.WeightedClusters.GetClusters() {
								wanted[resource.ClusterType] = append(wanted[resource.ClusterType], weighted.GetName())
							}
						}
					}
				}
			}
		}
	}
	for typeURL, names := range wanted {
		present := snapshot.GetResources(typeURL)
		for _, name := range names {
			if present[name] == nil {
				return fmt.Errorf("%s is missing", name)
			}
		}
	}
	return nil
}
