package lint

import (
	"fmt"
	"maps"
	"slices"

	bootstrapv3 "github.com/envoyproxy/go-control-plane/envoy/config/bootstrap/v3"
	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	internalv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/bootstrap/internal_listener/v3"
	hcmv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/http_connection_manager/v3"
	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/envoyfile"
	"github.com/cplab/cplab/internal/xds/resource"
)

// standIn names whatever is added to a configuration so that Envoy can load it.
const standIn = "cplab-lint"

// part is an entry, in a form that is safe to give to Envoy.
type part struct {
	entry   *envoyfile.Entry
	message proto.Message
}

// trial is parts that Envoy loads together. Validate mode builds only static resources, so
// every part becomes one.
type trial struct {
	parts []part
	// base is what the parts are added to.
	base *bootstrapv3.Bootstrap
	// clusters are the names that have an empty stand-in, unless a part supplies them.
	clusters map[string]bool
}

// trialOrder puts each type after those that it needs, and a Secret after its user, since Envoy
// reads it only then. An objection is thereby laid on the part that causes it.
var trialOrder = []string{"envoy.config.bootstrap.v3.Bootstrap", resource.CDS, resource.EDS, resource.RDS, resource.LDS, resource.SDS}

// trials makes one trial of each bootstrap, which must load before any control plane has answered,
// and one of all else. It reports the entries that are in none.
func (l *Layer) trials(s *snapshot) []trial {
	var trials []trial
	served := trial{base: &bootstrapv3.Bootstrap{}, clusters: map[string]bool{standIn: true}}
	for _, file := range s.files {
		static := trial{base: &bootstrapv3.Bootstrap{}, clusters: map[string]bool{standIn: true}}
		for _, entry := range slices.Concat(file.Settings, file.Entries) {
			t := &served
			if entry.Static && !entry.Dumped {
				t = &static
			}
			if settings, ok := entry.Message.(*bootstrapv3.Bootstrap); ok {
				served.inherit(settings)
				if entry.Dumped {
					continue
				}
				l.checkNode(entry, settings)
			}
			if entry.Type() == resource.CDS && entry.Name != "" {
				t.clusters[entry.Name] = true
			}
			if !s.counts(entry) {
				continue
			}
			if path, reason := whyWithheld(entry); reason != "" {
				l.report(state.SeverityUnchecked, entry, path, reason)
			} else {
				t.parts = append(t.parts, part{entry, harmless(entry.Message)})
			}
		}
		trials = append(trials, static)
	}
	for _, m := range s.mentions {
		if m.Type == resource.CDS {
			served.clusters[m.Name] = true // whether it exists is for the references layer to say
		}
	}
	if slices.ContainsFunc(served.parts, isInternalListener) {
		served.base.BootstrapExtensions = []*corev3.TypedExtensionConfig{{Name: "envoy.bootstrap.internal_listener", TypedConfig: pack(&internalv3.InternalListener{})}}
	}
	trials = append(trials, served)
	for i := range trials {
		trials[i].parts = l.withoutUnusedSecrets(trials[i].parts)
		slices.SortStableFunc(trials[i].parts, func(a, b part) int {
			return slices.Index(trialOrder, a.entry.Type()) - slices.Index(trialOrder, b.entry.Type())
		})
	}
	return trials
}

// checkNode warns of what validate makes up for with its flags.
func (l *Layer) checkNode(entry *envoyfile.Entry, settings *bootstrapv3.Bootstrap) {
	if node := settings.GetNode(); settings.GetDynamicResources() != nil && (node.GetId() == "" || node.GetCluster() == "") {
		l.report(state.SeverityWarning, entry, resource.Path{"node"}, i18n.T("it lacks an id or a cluster, so Envoy starts only with --service-node and --service-cluster"))
	}
}

// inherit takes a bootstrap's runtime flags, which change what Envoy accepts.
func (t *trial) inherit(settings *bootstrapv3.Bootstrap) {
	for _, layer := range settings.GetLayeredRuntime().GetLayers() {
		if layer.GetStaticLayer() != nil {
			layers := t.base.GetLayeredRuntime().GetLayers()
			flags := &bootstrapv3.RuntimeLayer{Name: fmt.Sprint(standIn, len(layers)), LayerSpecifier: layer.GetLayerSpecifier()}
			t.base.LayeredRuntime = &bootstrapv3.LayeredRuntime{Layers: append(layers, flags)}
		}
	}
}

func isInternalListener(p part) bool {
	listener, _ := p.message.(*listenerv3.Listener)
	return listener.GetInternalListener() != nil
}

func (l *Layer) withoutUnusedSecrets(parts []part) []part {
	used := map[resource.Ref]bool{}
	for _, p := range parts {
		for _, m := range resource.Mentions(p.message) {
			used[m.Ref] = true
		}
	}
	return slices.DeleteFunc(parts, func(p part) bool {
		unused := p.entry.Type() == resource.SDS && !used[p.entry.Ref()]
		if unused {
			l.report(state.SeverityUnchecked, p.entry, nil, i18n.T("Envoy reads a Secret only when something that it loads uses it"))
		}
		return unused
	})
}

// bootstrap builds the configuration that holds some of the trial's parts.
func (t *trial) bootstrap(parts []part) proto.Message {
	built, static := proto.CloneOf(t.base), &bootstrapv3.Bootstrap_StaticResources{}
	lacking, secrets := maps.Clone(t.clusters), map[string]bool{}
	for i, p := range parts {
		holder := fmt.Sprintf("%s-%d", standIn, i)
		switch m := p.message.(type) {
		case *bootstrapv3.Bootstrap:
			proto.Merge(built, m)
		case *clusterv3.Cluster:
			static.Clusters = append(static.Clusters, m)
			delete(lacking, m.GetName())
		case *endpointv3.ClusterLoadAssignment:
			static.Clusters = append(static.Clusters, &clusterv3.Cluster{Name: holder, LoadAssignment: m})
		case *routev3.RouteConfiguration:
			static.Listeners = append(static.Listeners, listenerFor(holder, m))
		case *listenerv3.Listener:
			static.Listeners = append(static.Listeners, m)
		case *tlsv3.Secret:
			static.Secrets, secrets[m.GetName()] = append(static.Secrets, m), true
		}
	}
	var empty []*clusterv3.Cluster
	for _, name := range slices.Sorted(maps.Keys(lacking)) {
		empty = append(empty, &clusterv3.Cluster{Name: name})
	}
	static.Clusters, built.StaticResources = append(empty, static.Clusters...), static
	return resource.Edited(built, func(inner proto.Message) {
		if use, ok := inner.(*tlsv3.SdsSecretConfig); ok && secrets[use.GetName()] {
			use.SdsConfig = nil
		} else if ok && use.GetSdsConfig() == nil {
			use.SdsConfig = silentSource()
		}
	})
}

func listenerFor(name string, routes *routev3.RouteConfiguration) *listenerv3.Listener {
	manager := &hcmv3.HttpConnectionManager{StatPrefix: standIn, RouteSpecifier: &hcmv3.HttpConnectionManager_RouteConfig{RouteConfig: routes}}
	return &listenerv3.Listener{
		Name:    name,
		Address: &corev3.Address{Address: &corev3.Address_Pipe{Pipe: &corev3.Pipe{Path: "/dev/null/" + name}}},
		FilterChains: []*listenerv3.FilterChain{{Filters: []*listenerv3.Filter{
			{Name: standIn, ConfigType: &listenerv3.Filter_TypedConfig{TypedConfig: pack(manager)}},
		}}},
	}
}

func pack(message proto.Message) *anypb.Any {
	box, _ := anypb.New(message) // only text that is not UTF-8 fails, and the reader refuses that
	return box
}
