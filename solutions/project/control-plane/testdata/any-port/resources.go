package main

import (
	"net/netip"

	cluster "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	endpoint "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	listener "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	route "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	router "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/router/v3"
	hcm "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/http_connection_manager/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/wrapperspb"
)

// named is the resources of one type, by name.
type named map[string]types.Resource

func (n named) add(r types.Resource) { n[cache.GetResourceName(r)] = r }

// content is resources by type. Once built it is never edited, since streams read it with no lock.
type content map[resource.Type]named

// build returns all four types, even those that are empty: a client is told of those too.
func build(services []service) content {
	listeners, routes, clusters, endpoints := named{}, named{}, named{}, named{}
	for _, s := range services {
		listeners.add(s.grpcListener())
		if s.Listen.IsValid() {
			listeners.add(s.envoyListener())
		}
		routes.add(s.routes())
		clusters.add(s.cluster())
		endpoints.add(s.endpoints())
	}
	return content{resource.ListenerType: listeners, resource.RouteType: routes, resource.ClusterType: clusters, resource.EndpointType: endpoints}
}

// grpcListener is what a gRPC client that dials xds:///NAME asks for. Envoy ignores it.
func (s service) grpcListener() *listener.Listener {
	return &listener.Listener{Name: s.Name, ApiListener: &listener.ApiListener{ApiListener: s.manager()}}
}

func (s service) envoyListener() *listener.Listener {
	return &listener.Listener{
		Name:    s.Name + "/envoy",
		Address: socket(netip.AddrPortFrom(s.Listen.Addr(), 0)),
		FilterChains: []*listener.FilterChain{{Filters: []*listener.Filter{{
			Name: "http", ConfigType: &listener.Filter_TypedConfig{TypedConfig: s.manager()},
		}}}},
	}
}

func (s service) manager() *anypb.Any {
	return pack(&hcm.HttpConnectionManager{
		StatPrefix:     s.Name,
		RouteSpecifier: &hcm.HttpConnectionManager_Rds{Rds: &hcm.Rds{RouteConfigName: s.Name, ConfigSource: overADS()}},
		HttpFilters:    []*hcm.HttpFilter{{Name: "router", ConfigType: &hcm.HttpFilter_TypedConfig{TypedConfig: pack(&router.Router{})}}},
	})
}

func (s service) routes() *route.RouteConfiguration {
	return &route.RouteConfiguration{Name: s.Name, VirtualHosts: []*route.VirtualHost{{
		Name:    "any-host",
		Domains: []string{"*"},
		Routes: []*route.Route{{
			Match:  &route.RouteMatch{PathSpecifier: &route.RouteMatch_Prefix{Prefix: "/"}},
			Action: &route.Route_Route{Route: &route.RouteAction{ClusterSpecifier: &route.RouteAction_Cluster{Cluster: s.Name}}},
		}},
	}}}
}

func (s service) cluster() *cluster.Cluster {
	return &cluster.Cluster{
		Name:                 s.Name,
		ClusterDiscoveryType: &cluster.Cluster_Type{Type: cluster.Cluster_EDS},
		EdsClusterConfig:     &cluster.Cluster_EdsClusterConfig{EdsConfig: overADS()},
		LbPolicy:             cluster.Cluster_LbPolicy(cluster.Cluster_LbPolicy_value[s.Policy]),
	}
}

func (s service) endpoints() *endpoint.ClusterLoadAssignment {
	// A gRPC client rejects endpoints that have no locality, and ignores those with no weight.
	all := &endpoint.LocalityLbEndpoints{Locality: &core.Locality{}, LoadBalancingWeight: wrapperspb.UInt32(1)}
	for _, address := range s.Endpoints {
		all.LbEndpoints = append(all.LbEndpoints, &endpoint.LbEndpoint{
			HostIdentifier: &endpoint.LbEndpoint_Endpoint{Endpoint: &endpoint.Endpoint{Address: socket(address)}},
		})
	}
	return &endpoint.ClusterLoadAssignment{ClusterName: s.Name, Endpoints: []*endpoint.LocalityLbEndpoints{all}}
}

func socket(address netip.AddrPort) *core.Address {
	return &core.Address{Address: &core.Address_SocketAddress{SocketAddress: &core.SocketAddress{
		Address: address.Addr().String(), PortSpecifier: &core.SocketAddress_PortValue{PortValue: uint32(address.Port())},
	}}}
}

// overADS tells a client to ask for a resource on the stream that it already has.
func overADS() *core.ConfigSource {
	return &core.ConfigSource{ConfigSourceSpecifier: &core.ConfigSource_Ads{Ads: &core.AggregatedConfigSource{}}}
}

// pack is deterministic, since two Anys are compared by their bytes.
func pack(message proto.Message) *anypb.Any {
	packed := &anypb.Any{}
	if err := anypb.MarshalFrom(packed, message, proto.MarshalOptions{Deterministic: true}); err != nil {
		panic(err) // only for a string that is not UTF-8, and parse returns none
	}
	return packed
}
