package envoyfile

import (
	"slices"

	bootstrapv3 "github.com/envoyproxy/go-control-plane/envoy/config/bootstrap/v3"
	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"
	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	resourcev3 "github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"go.yaml.in/yaml/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/xds/resource"
)

const (
	bootstrapType = "envoy.config.bootstrap.v3.Bootstrap"
	responseType  = "envoy.service.discovery.v3.DiscoveryResponse"
	wrapperType   = "envoy.service.discovery.v3.Resource"
)

func noResources() string {
	return i18n.T("no resources; expected a resources list, a resource with an @type, a bootstrap's static_resources, or a config_dump")
}

// document recognises a document by its top-level keys.
func (d *decoder) document(root *yaml.Node) error {
	if root = resolve(root); root.Kind == yaml.SequenceNode {
		d.resources(root)
		return nil
	}
	var top mapping
	if root.Kind == yaml.MappingNode {
		top = d.mapping(root)
	}
	switch typ := top.typeName(); {
	case isDumpType(typ) || typ == "" && top.get("configs") != nil:
		if typ == "" {
			d.refuseStrays(top, []string{"configs"})
		}
		d.dump(top)
	case typ != "" && typ != bootstrapType && typ != responseType:
		d.typed(top, root.Line)
	case top.get("resources") != nil || top.get("static_resources") != nil || top.get("dynamic_resources") != nil:
		var known []string
		if list := top.get("resources"); list != nil {
			known = fieldsOf(&discoveryv3.DiscoveryResponse{})
			d.resources(list)
		}
		if top.get("static_resources") != nil || top.get("dynamic_resources") != nil {
			known = append(known, fieldsOf(&bootstrapv3.Bootstrap{})...)
			d.bootstrap(top)
		}
		d.refuseStrays(top, known)
	case len(d.wrappedDumps(top)) > 0:
		d.wrappedDump(top)
	default:
		for _, p := range top {
			if meant := fault.Nearest(p.key, documentKeys); meant != "" {
				return textfile.Errorf(d.file.Name, p.line, "%s", unknownField(p.key, []string{meant}))
			}
		}
		// A document of nothing but ignored keys is there for its anchors.
		if len(top) > 0 || len(root.Content) == 0 {
			return textfile.Errorf(d.file.Name, root.Line, "%s", noResources())
		}
	}
	return nil
}

var documentKeys = []string{"resources", "static_resources", "dynamic_resources", "configs"}

func fieldsOf(message proto.Message) []string {
	return fieldNames(message.ProtoReflect().Descriptor().Fields())
}

// refuseStrays notes each key that stands beside the resources and is none of known.
// Such a key has usually lost its indentation. One that holds an anchor is there for that.
func (d *decoder) refuseStrays(fields mapping, known []string) {
	lines := map[int]int{} // by place in known
	for _, p := range fields {
		switch at := slices.IndexFunc(known, p.is); {
		case lines[at] != 0:
			d.note(Invalid, p.line, textfile.Repeated(p.key, lines[at]))
		case at >= 0:
			lines[at] = p.line
		case p.key == typeKey || holdsAnchor(p.value):
		case slices.Contains(known, "static_resources") && slices.ContainsFunc([]string{"listeners", "clusters", "secrets"}, p.is):
			d.note(Invalid, p.line, i18n.T("%s belongs under static_resources; indent it", p.key))
		default:
			d.note(Invalid, p.line, withSuggestion(textfile.Stray(p.key), p.key, slices.Concat(known, documentKeys)))
		}
	}
}

func holdsAnchor(node *yaml.Node) bool {
	return node.Anchor != "" || slices.ContainsFunc(node.Content, holdsAnchor)
}

func (d *decoder) resources(list *yaml.Node) {
	for _, item := range items(list) {
		if fields := d.mapping(resolve(item)); resolve(item).Kind == yaml.MappingNode {
			d.typed(fields, item.Line)
		}
	}
}

// typed reads a resource that names its own type. It returns nil if it cannot.
func (d *decoder) typed(fields mapping, line int) *Entry {
	if inner := fields.get("resource"); fields.typeName() == wrapperType && inner != nil {
		d.refuseStrays(fields, fieldsOf(&discoveryv3.Resource{}))
		return d.typed(d.mapping(inner), inner.Line)
	}
	typ := d.messageType(fields, line, func(at int, name string) {
		d.note(Invalid, at, withSuggestion(i18n.T("%s is not a type that a snapshot can hold", name), name, snapshotTypes()))
	})
	if typ == nil {
		return nil
	}
	return d.resource(typ, fields.without(typeKey), line)
}

func (d *decoder) resource(typ protoreflect.MessageType, fields mapping, line int) *Entry {
	entry := d.read(typ, fields, line)
	d.file.Entries = append(d.file.Entries, entry)
	return entry
}

func (d *decoder) read(typ protoreflect.MessageType, fields mapping, line int) *Entry {
	message := typ.New()
	entry := &Entry{File: d.file.Name, TypeURL: resourcev3.APITypePrefix + string(typ.Descriptor().FullName()), Message: message.Interface()}
	d.entry = entry
	entry.place = place{line: line, inside: d.fields(fields, message)}
	d.entry = nil
	entry.Name = cache.GetResourceName(entry.Message)
	return entry
}

var staticLists = []struct {
	key     string
	example proto.Message
}{{"listeners", &listenerv3.Listener{}}, {"clusters", &clusterv3.Cluster{}}, {"secrets", &tlsv3.Secret{}}}

// bootstrap reads a bootstrap, and notes which types come from a control plane.
func (d *decoder) bootstrap(top mapping) {
	sections := slices.DeleteFunc(fieldsOf(&bootstrapv3.Bootstrap{}), func(name string) bool { return name == "static_resources" })
	if d.settings(top, sections...).GetDynamicResources().GetCdsConfig() != nil {
		d.file.Elsewhere[resource.CDS] = true
	}
	if static := top.get("static_resources"); static != nil {
		d.staticResources(static)
		for _, typ := range []string{resource.RDS, resource.EDS, resource.SDS} {
			d.file.Elsewhere[typ] = true
		}
	}
}

// settings reads the named sections of a bootstrap.
func (d *decoder) settings(top mapping, sections ...string) *bootstrapv3.Bootstrap {
	fields := slices.DeleteFunc(slices.Clone(top), func(p pair) bool { return !slices.ContainsFunc(sections, p.is) })
	if len(fields) == 0 {
		return nil
	}
	entry := d.read((&bootstrapv3.Bootstrap{}).ProtoReflect().Type(), fields, fields[0].line)
	entry.Static = true
	d.file.Settings = append(d.file.Settings, entry)
	settings, _ := entry.Message.(*bootstrapv3.Bootstrap)
	return settings
}

func (d *decoder) staticResources(node *yaml.Node) {
	if isNull(node) {
		return
	}
	for _, p := range d.mapping(node) {
		var keys []string
		var typ protoreflect.MessageType
		for _, list := range staticLists {
			if keys = append(keys, list.key); list.key == p.key {
				typ = list.example.ProtoReflect().Type()
			}
		}
		if typ == nil {
			d.note(Invalid, p.line, unknownField(p.key, keys))
			continue
		}
		for _, item := range items(p.value) {
			if fields := d.mapping(resolve(item)); resolve(item).Kind == yaml.MappingNode {
				d.resource(typ, fields, item.Line).Static = true
			}
		}
	}
}
