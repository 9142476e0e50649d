package envoyfile

import (
	"slices"
	"strings"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/xds/resource"
)

func isDumpType(typeName string) bool { return strings.HasPrefix(typeName, "envoy.admin.v3.") }

var (
	// These repeat what is written inside a Listener or a Cluster, or are on their way out.
	skippedInDump = []string{"static_route_configs", "static_endpoint_configs", "inline_scoped_route_configs", "draining_state"}
	// These count only where the dump has no active resource of the same name.
	secondaryInDump = []string{"bootstrap", "warming_state", "dynamic_warming_clusters", "dynamic_warming_secrets"}
	staticInDump    = []string{"static_listeners", "static_clusters", "static_secrets"}
)

// dump reads what Envoy's /config_dump printed. It searches for the resources, since
// what wraps them differs with the section, the query and Envoy's version.
func (d *decoder) dump(top mapping) {
	first := len(d.file.Entries)
	var secondary []pair
	d.search(top, false, func(p pair) { secondary = append(secondary, p) })

	active := map[resource.Ref]bool{}
	for _, entry := range d.file.Entries[first:] {
		active[resource.Ref{Type: entry.Type(), Name: entry.Name}] = true
	}
	dropped := map[*Entry]bool{}
	for _, p := range secondary {
		before := len(d.file.Entries)
		if !p.is("bootstrap") {
			d.searchNode(p.value, false, func(pair) {})
		} else if static := d.mapping(p.value).get("static_resources"); static != nil {
			d.staticResources(static)
		}
		for _, entry := range d.file.Entries[before:] {
			dropped[entry] = active[resource.Ref{Type: entry.Type(), Name: entry.Name}]
		}
	}
	dropInlineEndpoints(d.file.Entries[first:], dropped)
	d.file.Entries = slices.DeleteFunc(d.file.Entries, func(e *Entry) bool { return dropped[e] })
	d.file.Notes = slices.DeleteFunc(d.file.Notes, func(n Note) bool { return dropped[n.Entry] })

	// Envoy dumps endpoints only when asked to, and one section when asked for that.
	for _, typ := range []string{resource.RDS, resource.CDS, resource.EDS, resource.SDS} {
		if !d.dumped[typ] {
			d.file.Elsewhere[typ] = true
		}
	}
}

// dropInlineEndpoints drops what include_eds prints for a Cluster that does not use EDS.
func dropInlineEndpoints(entries []*Entry, dropped map[*Entry]bool) {
	inline, fetched := map[string]bool{}, map[string]bool{}
	for _, entry := range entries {
		if cluster, ok := entry.Message.(*clusterv3.Cluster); ok {
			inline[entry.Name], inline[cluster.GetLoadAssignment().GetClusterName()] = true, true
			for _, mention := range resource.Mentions(cluster) {
				fetched[mention.Name] = fetched[mention.Name] || mention.Type == resource.EDS
			}
		}
	}
	for _, entry := range entries {
		if entry.Type() == resource.EDS && inline[entry.Name] && !fetched[entry.Name] {
			dropped[entry] = true
		}
	}
}

var dumpSections = map[string]string{
	"envoy.admin.v3.RoutesConfigDump": resource.RDS, "envoy.admin.v3.ClustersConfigDump": resource.CDS,
	"envoy.admin.v3.EndpointsConfigDump": resource.EDS, "envoy.admin.v3.SecretsConfigDump": resource.SDS,
}

func (d *decoder) search(fields mapping, static bool, later func(pair)) {
	if typ, ok := dumpSections[fields.typeName()]; ok {
		d.dumped[typ] = true
	}
	for _, p := range fields {
		switch {
		case p.is("error_state") && p.value.Kind == yaml.MappingNode:
			if details := d.mapping(p.value).get("details"); details != nil {
				d.note(Doubtful, details.Line, i18n.T("Envoy rejected an update: %s", details.Value))
			}
		case slices.ContainsFunc(skippedInDump, p.is):
		case slices.ContainsFunc(secondaryInDump, p.is):
			later(p)
		default:
			d.searchNode(p.value, static || slices.ContainsFunc(staticInDump, p.is), later)
		}
	}
}

func (d *decoder) searchNode(node *yaml.Node, static bool, later func(pair)) {
	for _, item := range items(node) {
		if resolve(item).Kind != yaml.MappingNode {
			continue
		}
		fields := d.mapping(resolve(item))
		if typ := fields.typeName(); typ == "" || isDumpType(typ) {
			d.search(fields, static, later)
		} else if entry := d.typed(fields, item.Line); entry != nil {
			entry.Static = static
		}
	}
}
