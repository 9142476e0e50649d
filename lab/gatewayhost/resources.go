package gatewayhost

import (
	"fmt"

	cluster "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	endpoint "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	listener "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	route "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	router "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/router/v3"
	hcm "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/http_connection_manager/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/wrapperspb"
	corev1 "k8s.io/api/core/v1"

	"github.com/cplab/cplab/lab/xdshost"
)

const (
	// Name is the name of each of a gateway's resources, and so the target that its client dials.
	Name = "gateway"
	// PolicyAnnotation on an instance chooses its Cluster's lb_policy, such as RING_HASH.
	PolicyAnnotation = "lb-policy"
)

// Types lists the types of a gateway's resources. Its client needs them all.
var Types = []resource.Type{resource.ListenerType, resource.RouteType, resource.ClusterType, resource.EndpointType}

// Resources returns the configuration that sends every request to pods. policy
// is the value of PolicyAnnotation; one that Envoy has no name for means ROUND_ROBIN.
func Resources(policy string, pods []*corev1.Pod) (xdshost.Resources, error) {
	ads := &core.ConfigSource{ConfigSourceSpecifier: &core.ConfigSource_Ads{Ads: &core.AggregatedConfigSource{}}}
	entry, err := newListener(ads)
	if err != nil {
		return nil, fmt.Errorf("build the Listener: %w", err)
	}
	return xdshost.Resources{
		resource.ListenerType: {entry},
		resource.RouteType: {&route.RouteConfiguration{Name: Name, VirtualHosts: []*route.VirtualHost{{
			Name: Name, Domains: []string{"*"},
			Routes: []*route.Route{{
				Match:  &route.RouteMatch{PathSpecifier: &route.RouteMatch_Prefix{Prefix: "/"}},
				Action: &route.Route_Route{Route: &route.RouteAction{ClusterSpecifier: &route.RouteAction_Cluster{Cluster: Name}}},
			}},
		}}}},
		resource.ClusterType: {&cluster.Cluster{
			Name:                 Name,
			ClusterDiscoveryType: &cluster.Cluster_Type{Type: cluster.Cluster_EDS},
			EdsClusterConfig:     &cluster.Cluster_EdsClusterConfig{EdsConfig: ads},
			LbPolicy:             cluster.Cluster_LbPolicy(cluster.Cluster_LbPolicy_value[policy]),
		}},
		resource.EndpointType: {newAssignment(pods)},
	}, nil
}

func newListener(source *core.ConfigSource) (*listener.Listener, error) {
	lastFilter, err := anypb.New(&router.Router{})
	if err != nil {
		return nil, err
	}
	manager, err := anypb.New(&hcm.HttpConnectionManager{
		StatPrefix:     Name,
		RouteSpecifier: &hcm.HttpConnectionManager_Rds{Rds: &hcm.Rds{RouteConfigName: Name, ConfigSource: source}},
		HttpFilters:    []*hcm.HttpFilter{{Name: "router", ConfigType: &hcm.HttpFilter_TypedConfig{TypedConfig: lastFilter}}},
	})
	if err != nil {
		return nil, err
	}
	// A gRPC client reads ApiListener, and Snapshot.Consistent reads FilterChains.
	return &listener.Listener{
		Name:        Name,
		ApiListener: &listener.ApiListener{ApiListener: manager},
		FilterChains: []*listener.FilterChain{{Filters: []*listener.Filter{
			{Name: "http", ConfigType: &listener.Filter_TypedConfig{TypedConfig: manager}},
		}}},
	}, nil
}

func newAssignment(pods []*corev1.Pod) *endpoint.ClusterLoadAssignment {
	locality := &endpoint.LocalityLbEndpoints{Locality: &core.Locality{Zone: "lab"}, LoadBalancingWeight: wrapperspb.UInt32(1)}
	for _, pod := range pods {
		socket := &core.SocketAddress{Address: pod.Status.PodIP, PortSpecifier: &core.SocketAddress_PortValue{PortValue: port(pod)}}
		locality.LbEndpoints = append(locality.LbEndpoints, &endpoint.LbEndpoint{HostIdentifier: &endpoint.LbEndpoint_Endpoint{
			Endpoint: &endpoint.Endpoint{Address: &core.Address{Address: &core.Address_SocketAddress{SocketAddress: socket}}},
		}})
	}
	return &endpoint.ClusterLoadAssignment{ClusterName: Name, Endpoints: []*endpoint.LocalityLbEndpoints{locality}}
}
