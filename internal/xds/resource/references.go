package resource

import (
	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	hcmv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/http_connection_manager/v3"
	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"
	"google.golang.org/protobuf/proto"
)

// Ref is a resource that another one names.
type Ref struct {
	Type string // the short name
	Name string
}

// Mention is one place at which a resource names another.
type Mention struct {
	Ref
	Path   Path
	Source Source
}

// Source is where a client looks for a resource.
type Source int

// The sources.
const (
	FromControlPlane Source = iota
	FromBootstrap
	FromFile
	// FromEither is a Cluster of a service that Envoy calls, which is as often in the bootstrap.
	FromEither
	// FromAgent is a Secret that is fetched on a stream of its own, perhaps from another server.
	FromAgent
)

// References lists what message needs from a control plane, each once, in the
// order it names them.
func References(message proto.Message) []Ref {
	var refs []Ref
	seen := map[Ref]bool{}
	for _, mention := range Mentions(message) {
		if mention.Source == FromControlPlane && !seen[mention.Ref] {
			seen[mention.Ref] = true
			refs = append(refs, mention.Ref)
		}
	}
	return refs
}

// Mentions lists every place at which message names a route configuration, a
// cluster, endpoints or a secret.
func Mentions(message proto.Message) []Mention {
	var mentions []Mention
	walk(message, func(path Path, inner proto.Message, _ bool) {
		add := func(typ, name string, source Source, field ...string) {
			if name != "" {
				mentions = append(mentions, Mention{Ref{typ, name}, path.with(field...), source})
			}
		}
		for _, field := range clusterFields(inner.ProtoReflect().Descriptor()) {
			value, source := inner.ProtoReflect().Get(field), clusterSource(path, field)
			if !field.IsList() {
				add(CDS, value.String(), source, string(field.Name()))
				continue
			}
			for i := range value.List().Len() {
				add(CDS, value.List().Get(i).String(), source, string(field.Name()), indexStep(i))
			}
		}
		switch m := inner.(type) {
		case *hcmv3.Rds:
			add(RDS, m.GetRouteConfigName(), sourceOf(m.GetConfigSource()), "route_config_name")
		case *routev3.ScopedRouteConfiguration:
			add(RDS, m.GetRouteConfigurationName(), FromControlPlane, "route_configuration_name")
		case *clusterv3.Cluster:
			switch config := m.GetEdsClusterConfig(); {
			case m.GetType() != clusterv3.Cluster_EDS:
			case config.GetServiceName() != "":
				add(EDS, config.GetServiceName(), sourceOf(config.GetEdsConfig()), "eds_cluster_config", "service_name")
			default:
				add(EDS, m.GetName(), sourceOf(config.GetEdsConfig()), "name")
			}
		case *tlsv3.SdsSecretConfig:
			source := FromBootstrap
			if m.GetSdsConfig().GetApiConfigSource() != nil {
				source = FromAgent
			} else if m.GetSdsConfig() != nil {
				source = sourceOf(m.GetSdsConfig())
			}
			add(SDS, m.GetName(), source, "name")
		}
	})
	return mentions
}

func sourceOf(config *corev3.ConfigSource) Source {
	if config.GetPathConfigSource() != nil || config.GetPath() != "" { //nolint:staticcheck // files still use the deprecated path
		return FromFile
	}
	return FromControlPlane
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
	manager := &hcmv3.HttpConnectionManager{}
	if config := listener.GetApiListener().GetApiListener(); config == nil || config.UnmarshalTo(manager) != nil {
		return nil
	}
	return manager
}
