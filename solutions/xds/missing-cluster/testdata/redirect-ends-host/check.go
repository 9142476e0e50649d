package exercise

import (
	"errors"
	"fmt"
	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"github.com/cplab/cplab/lab/xdshost"
)

func Check(resources xdshost.Resources, snapshot *cache.Snapshot) error {
	for typeURL := range resources {
		if len(resources[typeURL]) != len(snapshot.GetResources(typeURL)) {
			return fmt.Errorf("a name is used twice in %s", typeURL)
		}
	}
	needs := map[string][]string{}
	for _, r := range resources[resource.RouteType] {
		for _, host := range r.(*routev3.RouteConfiguration).GetVirtualHosts() {
			for _, route := range host.GetRoutes() {
				if route.GetRoute() == nil {
					break
				}
				if name := route.GetRoute().GetCluster(); name != "" {
					needs[resource.ClusterType] = append(needs[resource.ClusterType], name)
				}
				for _, share := range route.GetRoute().GetWeightedClusters().GetClusters() {
					if share.GetName() != "" {
						needs[resource.ClusterType] = append(needs[resource.ClusterType], share.GetName())
					}
				}
			}
		}
	}
	for _, r := range resources[resource.ClusterType] {
		names, err := SecretNames(r.(*clusterv3.Cluster))
		if err != nil {
			return err
		}
		needs[resource.SecretType] = append(needs[resource.SecretType], names...)
	}
	var problems []error
	for typeURL, names := range needs {
		have := snapshot.GetResources(typeURL)
		for _, name := range names {
			if have[name] == nil {
				problems = append(problems, fmt.Errorf("%s %q is missing", typeURL, name))
			}
		}
	}
	return errors.Join(problems...)
}
