package resource

import (
	"slices"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	hcmv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/http_connection_manager/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
)

// Ref is a resource that another one names.
type Ref struct {
	Type string // the short name
	Name string
}

// References lists what message refers to, each once, in the order it names them.
func References(message proto.Message) []Ref {
	var refs []Ref
	add := func(typ string, names ...string) {
		for _, name := range names {
			if ref := (Ref{typ, name}); name != "" && !slices.Contains(refs, ref) {
				refs = append(refs, ref)
			}
		}
	}
	addRoutes := func(routes *routev3.RouteConfiguration) {
		for _, host := range routes.GetVirtualHosts() {
			for _, route := range host.GetRoutes() {
				add(CDS, RouteClusters(route)...)
			}
		}
	}

	switch m := message.(type) {
	case *listenerv3.Listener:
		for _, manager := range connectionManagers(m) {
			add(RDS, manager.GetRds().GetRouteConfigName())
			for _, scope := range manager.GetScopedRoutes().GetScopedRouteConfigurationsList().GetScopedRouteConfigurations() {
				add(RDS, scope.GetRouteConfigurationName())
			}
			addRoutes(manager.GetRouteConfig())
		}
	case *routev3.ScopedRouteConfiguration:
		add(RDS, m.GetRouteConfigurationName())
	case *routev3.RouteConfiguration:
		addRoutes(m)
	case *clusterv3.Cluster:
		if service := m.GetEdsClusterConfig().GetServiceName(); m.GetType() == clusterv3.Cluster_EDS && service != "" {
			add(EDS, service)
		} else if m.GetType() == clusterv3.Cluster_EDS {
			add(EDS, m.GetName())
		}
	}
	return refs
}

// RouteClusters lists the clusters that a route sends requests to.
func RouteClusters(route *routev3.Route) []string {
	var names []string
	if name := route.GetRoute().GetCluster(); name != "" {
		names = append(names, name)
	}
	for _, weighted := range route.GetRoute().GetWeightedClusters().GetClusters() {
		names = append(names, weighted.GetName())
	}
	return names
}

// APIListener returns the connection manager that a gRPC client uses, or nil.
func APIListener(listener *listenerv3.Listener) *hcmv3.HttpConnectionManager {
	return connectionManager(listener.GetApiListener().GetApiListener())
}

func connectionManagers(listener *listenerv3.Listener) []*hcmv3.HttpConnectionManager {
	managers := []*hcmv3.HttpConnectionManager{APIListener(listener)}
	for _, chain := range append(slices.Clone(listener.GetFilterChains()), listener.GetDefaultFilterChain()) {
		for _, filter := range chain.GetFilters() {
			managers = append(managers, connectionManager(filter.GetTypedConfig()))
		}
	}
	return managers
}

func connectionManager(config *anypb.Any) *hcmv3.HttpConnectionManager {
	manager := &hcmv3.HttpConnectionManager{}
	if config == nil || config.UnmarshalTo(manager) != nil {
		return nil
	}
	return manager
}
