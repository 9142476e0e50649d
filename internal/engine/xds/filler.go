package xds

import (
	"fmt"
	"slices"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	resourcev3 "github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"google.golang.org/protobuf/proto"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/lab/wire"
)

func fillerUsage() string {
	return i18n.T("add so many Clusters, if the files have any, and likewise endpoints")
}

// withFiller makes a configuration large, with services that no route leads to.
func withFiller(resources []wire.Resource, count int) []wire.Resource {
	for typeURL, generate := range map[string]func(name string) proto.Message{
		resourcev3.ClusterType: fillerCluster, resourcev3.EndpointType: fillerEndpoints,
	} {
		if !slices.ContainsFunc(resources, func(r wire.Resource) bool { return r.TypeURL == typeURL }) {
			continue
		}
		for i := range count {
			value, _ := cache.MarshalResource(generate(fmt.Sprintf("service-%04d", i+1))) // these always marshal
			resources = append(resources, wire.Resource{TypeURL: typeURL, Value: value})
		}
	}
	return resources
}

func fillerCluster(name string) proto.Message {
	return &clusterv3.Cluster{
		Name: name, ClusterDiscoveryType: &clusterv3.Cluster_Type{Type: clusterv3.Cluster_EDS},
		EdsClusterConfig: &clusterv3.Cluster_EdsClusterConfig{
			EdsConfig: &core.ConfigSource{ConfigSourceSpecifier: &core.ConfigSource_Ads{Ads: &core.AggregatedConfigSource{}}},
		},
	}
}

// fillerEndpoints names an address that is reserved for documentation.
func fillerEndpoints(name string) proto.Message {
	address := &core.Address{Address: &core.Address_SocketAddress{SocketAddress: &core.SocketAddress{
		Address: "192.0.2.1", PortSpecifier: &core.SocketAddress_PortValue{PortValue: 8080},
	}}}
	return &endpointv3.ClusterLoadAssignment{ClusterName: name, Endpoints: []*endpointv3.LocalityLbEndpoints{{
		Locality:    &core.Locality{Zone: "lab"},
		LbEndpoints: []*endpointv3.LbEndpoint{{HostIdentifier: &endpointv3.LbEndpoint_Endpoint{Endpoint: &endpointv3.Endpoint{Address: address}}}},
	}}}
}
