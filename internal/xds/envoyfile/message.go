package envoyfile

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/xds/resource"
)

// decoder fills messages from YAML nodes, led by their schema. It notes a mistake
// and goes on, so that one reading finds them all.
type decoder struct {
	file   *File
	entry  *Entry          // the resource being read
	path   resource.Path   // the field being read
	dumped map[string]bool // the types for which a config_dump has a section
}

func (d *decoder) note(kind NoteKind, line int, cause string) {
	if kind == Invalid && d.entry != nil {
		d.entry.Broken = true
	}
	d.file.Notes = append(d.file.Notes, Note{Kind: kind, Line: line, Entry: d.entry, Path: slices.Clone(d.path), Cause: cause})
}

func (d *decoder) expected(node *yaml.Node, what string) {
	d.note(Invalid, node.Line, textfile.Expected(what, node))
}

// within reads one step further down the path, and returns its place.
func (d *decoder) within(step string, line int, read func() []place) place {
	d.path = append(d.path, step)
	inside := read()
	d.path = d.path[:len(d.path)-1]
	return place{step, line, inside}
}

func sorted(places []place) []place {
	slices.SortFunc(places, func(a, b place) int { return strings.Compare(a.step, b.step) })
	return places
}

func (d *decoder) message(node *yaml.Node, message protoreflect.Message) []place {
	if places, special := d.wellKnown(node, message); special {
		return places
	}
	return d.fields(d.mapping(node), message)
}

func (d *decoder) fields(pairs mapping, message protoreflect.Message) []place {
	schema := message.Descriptor().Fields()
	places := make([]place, 0, len(pairs))
	for _, p := range pairs {
		field := schema.ByName(protoreflect.Name(p.key))
		if field == nil {
			field = schema.ByJSONName(p.key)
		}
		if field == nil {
			d.note(Invalid, p.line, unknownField(p.key, fieldNames(schema)))
			continue
		}
		name := string(field.Name())
		if i := slices.IndexFunc(places, func(at place) bool { return at.step == name }); i >= 0 {
			d.refuseRespelling(pairs, p, field)
			places = slices.Delete(places, i, i+1)
			message.Clear(field)
		}
		if isNull(p.value) && (field.IsList() || !takesNull(field)) {
			continue
		}
		if choice := field.ContainingOneof(); choice != nil && message.WhichOneof(choice) != nil {
			d.note(Invalid, p.line, i18n.T("%s and %s exclude each other; keep one", message.WhichOneof(choice).Name(), name))
			continue
		}
		places = append(places, d.within(name, p.line, func() []place { return d.field(p.value, message, field) }))
	}
	return sorted(places)
}

// refuseRespelling notes a field that is written both in snake_case and in camelCase.
func (d *decoder) refuseRespelling(pairs mapping, later pair, field protoreflect.FieldDescriptor) {
	for _, p := range pairs {
		if !p.inherited && p.key != later.key && (p.key == string(field.Name()) || p.key == field.JSONName()) {
			d.note(Invalid, later.line, textfile.Repeated(later.key, p.line))
		}
	}
}

func (d *decoder) field(node *yaml.Node, message protoreflect.Message, field protoreflect.FieldDescriptor) []place {
	switch {
	case field.IsList():
		return d.list(node, message.Mutable(field).List(), field)
	case field.IsMap():
		return d.entries(node, message.Mutable(field).Map(), field)
	}
	value, places := d.value(node, message.NewField(field), field)
	message.Set(field, value)
	return places
}

// value reads one value of a field. blank is what a null or a mistake leaves.
func (d *decoder) value(node *yaml.Node, blank protoreflect.Value, field protoreflect.FieldDescriptor) (protoreflect.Value, []place) {
	switch {
	case isNull(node) && !takesNull(field):
		return blank, nil
	case field.Message() != nil:
		return blank, d.message(node, blank.Message())
	}
	if value := d.scalar(node, field); value.IsValid() {
		return value, nil
	}
	return blank, nil
}

func (d *decoder) list(node *yaml.Node, list protoreflect.List, field protoreflect.FieldDescriptor) []place {
	var places []place
	for i, item := range items(node) {
		places = append(places, d.within("["+strconv.Itoa(i)+"]", item.Line, func() []place {
			value, inside := d.value(resolve(item), list.NewElement(), field)
			list.Append(value)
			return inside
		}))
	}
	return sorted(places)
}

func (d *decoder) entries(node *yaml.Node, entries protoreflect.Map, field protoreflect.FieldDescriptor) []place {
	var places []place
	for _, p := range d.mapping(node) {
		places = append(places, d.within("["+p.key+"]", p.line, func() []place {
			key := d.scalar(&yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: p.key, Line: p.line}, field.MapKey())
			value, inside := d.value(p.value, entries.NewValue(), field.MapValue())
			if key.IsValid() {
				entries.Set(key.MapKey(), value)
			}
			return inside
		}))
	}
	return sorted(places)
}

func fieldNames(schema protoreflect.FieldDescriptors) []string {
	names := make([]string, schema.Len())
	for i := range names {
		names[i] = string(schema.Get(i).Name())
	}
	return names
}

func unknownField(key string, known []string) string {
	return withSuggestion(i18n.T("unknown field %q", key), key, known)
}

func withSuggestion(cause, name string, known []string) string {
	// Comparing costs the product of the lengths, and nothing this long is a typo.
	const longest = 200
	if len(name) < longest {
		if meant := fault.Nearest(name, known); meant != "" {
			return i18n.T("%s; did you mean %s?", cause, meant)
		}
	}
	return cause
}
