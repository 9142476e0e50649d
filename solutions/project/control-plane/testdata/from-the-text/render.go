package main

import (
	"maps"
	"net/netip"
	"slices"

	cluster "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	endpoint "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	listener "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	route "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	router "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/router/v3"
	hcm "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/http_connection_manager/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/wrapperspb"
)

var kinds = []string{resource.ClusterType, resource.EndpointType, resource.ListenerType, resource.RouteType}

// render builds one type's resources, in the order of their names.
func (c catalog) render(kind string) (out []types.Resource) {
	for _, name := range slices.Sorted(maps.Keys(c)) {
		s := c[name]
		switch kind {
		case resource.ClusterType:
			out = append(out, s.cluster())
		case resource.EndpointType:
			out = append(out, s.assignment())
		case resource.RouteType:
			out = append(out, s.routes())
		case resource.ListenerType:
			out = append(out, s.listeners()...)
		}
	}
	return out
}

func same(a, b []types.Resource) bool {
	return slices.EqualFunc(a, b, func(x, y types.Resource) bool { return proto.Equal(x, y) })
}

func (s service) cluster() *cluster.Cluster {
	return &cluster.Cluster{
		Name:                 s.Name,
		ClusterDiscoveryType: &cluster.Cluster_Type{Type: cluster.Cluster_EDS},
		EdsClusterConfig:     &cluster.Cluster_EdsClusterConfig{EdsConfig: ads()},
		LbPolicy:             cluster.Cluster_LbPolicy(cluster.Cluster_LbPolicy_value[s.Policy]),
	}
}

func (s service) assignment() *endpoint.ClusterLoadAssignment {
	all := &endpoint.LocalityLbEndpoints{Locality: &core.Locality{}, LoadBalancingWeight: wrapperspb.UInt32(1)}
	for _, e := range s.Endpoints {
		all.LbEndpoints = append(all.LbEndpoints, &endpoint.LbEndpoint{
			HostIdentifier: &endpoint.LbEndpoint_Endpoint{Endpoint: &endpoint.Endpoint{Address: address(e)}},
		})
	}
	return &endpoint.ClusterLoadAssignment{ClusterName: s.Name, Endpoints: []*endpoint.LocalityLbEndpoints{all}}
}

func (s service) routes() *route.RouteConfiguration {
	return &route.RouteConfiguration{Name: s.Name, VirtualHosts: []*route.VirtualHost{{
		Name:    "all",
		Domains: []string{"*"},
		Routes: []*route.Route{{
			Match:  &route.RouteMatch{PathSpecifier: &route.RouteMatch_Prefix{Prefix: "/"}},
			Action: &route.Route_Route{Route: &route.RouteAction{ClusterSpecifier: &route.RouteAction_Cluster{Cluster: s.Name}}},
		}},
	}}}
}

func (s service) listeners() []types.Resource {
	manager := pack(&hcm.HttpConnectionManager{
		StatPrefix:     s.Name,
		RouteSpecifier: &hcm.HttpConnectionManager_Rds{Rds: &hcm.Rds{RouteConfigName: s.Name, ConfigSource: ads()}},
		HttpFilters:    []*hcm.HttpFilter{{Name: "last", ConfigType: &hcm.HttpFilter_TypedConfig{TypedConfig: pack(&router.Router{})}}},
	})
	out := []types.Resource{&listener.Listener{Name: s.Name, ApiListener: &listener.ApiListener{ApiListener: manager}}}
	if s.Listen != nil {
		out = append(out, &listener.Listener{
			Name:    s.Name + "/envoy",
			Address: address(*s.Listen),
			FilterChains: []*listener.FilterChain{{Filters: []*listener.Filter{{
				Name: "http", ConfigType: &listener.Filter_TypedConfig{TypedConfig: manager},
			}}}},
		})
	}
	return out
}

func ads() *core.ConfigSource {
	return &core.ConfigSource{ConfigSourceSpecifier: &core.ConfigSource_Ads{Ads: &core.AggregatedConfigSource{}}}
}

func address(a netip.AddrPort) *core.Address {
	return &core.Address{Address: &core.Address_SocketAddress{SocketAddress: &core.SocketAddress{
		Address:       a.Addr().String(),
		PortSpecifier: &core.SocketAddress_PortValue{PortValue: uint32(a.Port())},
	}}}
}

func pack(m proto.Message) *anypb.Any {
	packed, err := anypb.New(m)
	if err != nil {
		panic(err) // only a string that is not UTF-8 fails, and YAML has none
	}
	return packed
}
