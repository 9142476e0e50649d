package resource

import (
	"regexp"
	"slices"
	"sync"

	"google.golang.org/protobuf/reflect/protoreflect"
)

// Envoy's API does not mark the fields that name a Cluster, but it names them alike.
var (
	clusterField   = regexp.MustCompile(`[._]cluster(s|_names?)?$|\.(ClusterWeight|ClusterEntry)\.name$`)
	carriesTraffic = regexp.MustCompile(`^envoy\.(config\.route|extensions\.(clusters|router|filters\.(network|udp)))\.`)

	// lookalikes have such a name, and need no Cluster.
	lookalikes = []protoreflect.FullName{
		"envoy.config.core.v3.Node.cluster",
		"envoy.config.endpoint.v3.ClusterLoadAssignment.cluster_name",
		"envoy.extensions.clusters.dynamic_modules.v3.ClusterConfig.cluster_name",
		"envoy.extensions.filters.http.fault.v3.HTTPFault.upstream_cluster",
		"envoy.extensions.filters.network.reverse_tunnel.v3.ReverseTunnel.required_cluster_name",
	}
	// configSources are the fields under which a Cluster leads to a control plane.
	configSources = []string{"api_config_source", "ads_config", "hds_config", "load_stats_config"}

	clusterFieldsByMessage sync.Map
)

// clusterFields lists the fields of a message that hold the name of a Cluster.
func clusterFields(message protoreflect.MessageDescriptor) []protoreflect.FieldDescriptor {
	known, _ := clusterFieldsByMessage.Load(message)
	fields, found := known.([]protoreflect.FieldDescriptor)
	if found {
		return fields
	}
	for i := range message.Fields().Len() {
		field := message.Fields().Get(i)
		if field.Kind() == protoreflect.StringKind && clusterField.MatchString(string(field.FullName())) && !slices.Contains(lookalikes, field.FullName()) {
			fields = append(fields, field)
		}
	}
	clusterFieldsByMessage.Store(message, fields)
	return fields
}

func clusterSource(path Path, field protoreflect.FieldDescriptor) Source {
	switch {
	case slices.ContainsFunc(path, func(step string) bool { return slices.Contains(configSources, step) }):
		return FromBootstrap
	case carriesTraffic.MatchString(string(field.FullName())):
		return FromControlPlane
	}
	return FromEither
}
