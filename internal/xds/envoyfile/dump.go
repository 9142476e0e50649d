package envoyfile

import (
	"slices"
	"strings"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/xds/resource"
)

func isDumpType(typeName string) bool { return strings.HasPrefix(typeName, "envoy.admin.v3.") }

var (
	// These repeat what is written inside a Listener or a Cluster, or are on their way out.
	skippedInDump = []string{"static_route_configs", "inline_scoped_route_configs", "draining_state"}
	// These count only where the dump has no active resource of the same name.
	secondaryInDump = []string{"bootstrap", "warming_state", "dynamic_warming_clusters", "dynamic_warming_secrets"}
	staticInDump    = []string{"static_listeners", "static_clusters", "static_secrets", "static_endpoint_configs"}
)

// dump reads what Envoy's /config_dump printed. It searches for the resources, since
// what wraps them differs with the section, the query and Envoy's version.
func (d *decoder) dump(top mapping) {
	first, firstSettings := len(d.file.Entries), len(d.file.Settings)
	var secondary []pair
	d.search(top, false, func(p pair) { secondary = append(secondary, p) })

	active := map[resource.Ref]*Entry{}
	for _, entry := range d.file.Entries[first:] {
		active[entry.Ref()] = entry
	}
	dropped := map[*Entry]bool{}
	for _, p := range secondary {
		before := len(d.file.Entries)
		if p.is("bootstrap") {
			d.dumpedBootstrap(d.mapping(p.value))
		} else {
			d.searchNode(p.value, false, func(pair) {})
		}
		for _, entry := range d.file.Entries[before:] {
			older := active[entry.Ref()]
			entry.Warming = !p.is("bootstrap")
			// Of a Secret that has not arrived, Envoy prints only the name.
			dropped[entry] = older != nil || entry.Warming && entry.Type() == resource.SDS
			if entry.Warming && entry.Type() != resource.SDS {
				d.noteWarming(entry, older)
			}
		}
	}
	dropInlineEndpoints(d.file.Entries[first:], dropped)
	d.tidyEndpoints(d.file.Entries[first:], dropped)
	for _, entry := range slices.Concat(d.file.Entries[first:], d.file.Settings[firstSettings:]) {
		entry.Dumped = true
	}
	d.file.Entries = slices.DeleteFunc(d.file.Entries, func(e *Entry) bool { return dropped[e] })
	d.file.Notes = slices.DeleteFunc(d.file.Notes, func(n Note) bool { return dropped[n.Entry] })

	// Envoy dumps endpoints only when asked to, and one section when asked for that.
	for _, typ := range []string{resource.RDS, resource.CDS, resource.EDS, resource.SDS} {
		if !d.dumped[typ] {
			d.file.Elsewhere[typ] = true
		}
	}
}

// dumpedBootstrap reads the static resources, and the runtime, which changes what Envoy accepts.
func (d *decoder) dumpedBootstrap(bootstrap mapping) {
	d.settings(bootstrap, "layered_runtime")
	if static := bootstrap.get("static_resources"); static != nil {
		d.staticResources(static)
	}
}

func (d *decoder) noteWarming(entry, older *Entry) {
	note := Note{Kind: Doubtful, Line: entry.Line(nil), Entry: entry, Cause: i18n.T("it is only warming, and serves nothing yet")}
	if older != nil {
		note.Entry, note.Cause = older, i18n.T("this update is still warming; the older version serves, and only that is checked")
	}
	d.file.Notes = append(d.file.Notes, note)
}

// tidyEndpoints undoes what include_eds adds. Envoy rebuilds that section from its Clusters, so it
// repeats endpoints that two of them share, prints a weight that was not set as 0, and may leave out the name.
func (d *decoder) tidyEndpoints(entries []*Entry, dropped map[*Entry]bool) {
	seen := map[string]bool{}
	for _, entry := range entries {
		assignment, ok := entry.Message.(*endpointv3.ClusterLoadAssignment)
		if !ok {
			continue
		}
		if entry.Name == "" {
			d.file.Elsewhere[resource.EDS] = true
			d.note(Opaque, entry.Line(nil), i18n.T("Envoy printed these endpoints with no name, so their Cluster is not known"))
		}
		dropped[entry] = dropped[entry] || entry.Name == "" || seen[entry.Name]
		seen[entry.Name] = true
		for _, locality := range assignment.GetEndpoints() {
			if locality.GetLoadBalancingWeight().GetValue() == 0 {
				locality.LoadBalancingWeight = nil
			}
		}
	}
}

// wrappedDumps finds the dumps that egctl prints under a namespace and a Pod, each keyed by both.
func (d *decoder) wrappedDumps(top mapping) (dumps mapping) {
	for _, namespace := range top {
		if namespace.value.Kind != yaml.MappingNode {
			continue
		}
		for _, pod := range d.mapping(namespace.value) {
			if pod.value.Kind != yaml.MappingNode {
				continue
			}
			if dump := d.mapping(pod.value); isDumpType(dump.typeName()) || dump.get("configs") != nil {
				dumps = append(dumps, pair{key: namespace.key + "/" + pod.key, line: pod.line, value: pod.value})
			}
		}
	}
	return dumps
}

// wrappedDump reads the first Pod's dump, since two Envoys do not make one snapshot.
func (d *decoder) wrappedDump(top mapping) {
	dumps := d.wrappedDumps(top)
	d.dump(d.mapping(dumps[0].value))
	for _, other := range dumps[1:] {
		d.note(Opaque, other.line, i18n.T("only the first Pod's dump is read; to check %s, dump it alone", other.key))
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
