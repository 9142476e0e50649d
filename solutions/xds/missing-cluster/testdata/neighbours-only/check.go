package exercise

import (
	"errors"
	"fmt"
	"slices"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

func Check(resources xdshost.Resources, snapshot *cache.Snapshot) error {
	return errors.Join(checkDuplicates(resources), checkRoutes(snapshot), checkSecrets(snapshot))
}

func checkDuplicates(resources xdshost.Resources) error {
	for _, list := range resources {
		seen := map[string]bool{}
		for _, r := range list {
			name := cache.GetResourceName(r)
			if seen[name] {
				return fmt.Errorf("two resources of type %T are named %q", r, name)
			}
			seen = map[string]bool{name: true}
		}
	}
	return nil
}

func checkRoutes(snapshot *cache.Snapshot) error {
	clusters := snapshot.GetResources(resource.ClusterType)
	for name, r := range snapshot.GetResources(resource.RouteType) {
		for _, host := range r.(*routev3.RouteConfiguration).GetVirtualHosts() {
			for _, route := range host.GetRoutes() {
				for _, cluster := range clusterNames(route.GetRoute()) {
					if clusters[cluster] == nil {
						return fmt.Errorf("routes %q name the missing cluster %q", name, cluster)
					}
				}
			}
		}
	}
	return nil
}

func clusterNames(action *routev3.RouteAction) []string {
	names := []string{action.GetCluster()}
	for _, weighted := range action.GetWeightedClusters().GetClusters() {
		names = append(names, weighted.GetName())
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

func checkSecrets(snapshot *cache.Snapshot) error {
	secrets := snapshot.GetResources(resource.SecretType)
	for name, r := range snapshot.GetResources(resource.ClusterType) {
		wanted, err := SecretNames(r.(*clusterv3.Cluster))
		if err != nil {
			return err
		}
		for _, secret := range wanted {
			if secrets[secret] == nil {
				return fmt.Errorf("cluster %q names the missing secret %q", name, secret)
			}
		}
	}
	return nil
}
