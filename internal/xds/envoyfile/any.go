package envoyfile

import (
	"slices"
	"strings"
	"sync"

	resourcev3 "github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"go.yaml.in/yaml/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/known/anypb"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/resource"
)

// pack reads an extension into an Any. Of one that is not linked, only the type is kept.
func (d *decoder) pack(node *yaml.Node, box *anypb.Any) []place {
	fields := d.mapping(node)
	if len(fields) == 0 {
		return nil
	}
	typ := d.messageType(fields, node.Line, func(line int, name string) {
		full := protoreflect.FullName(name)
		if siblings := linkedTypes()[full.Parent()]; siblings != nil {
			d.note(Invalid, line, withSuggestion(i18n.T("%s has no type %s", full.Parent(), full.Name()), string(full.Name()), siblings))
		} else {
			d.note(Unlinked, line, i18n.T("cplab does not link the type %s", name))
		}
	})
	if url := fields.get(typeKey); url != nil {
		box.TypeUrl = url.Value
	}
	if typ == nil {
		return nil
	}

	var places []place
	message := typ.New()
	if value := fields.get("value"); value != nil && len(fields) == 2 && isWellKnown(typ.Descriptor()) {
		places = d.message(value, message)
	} else {
		places = d.fields(fields.without(typeKey), message)
	}
	if named, ok := message.Interface().(interface{ GetTypeUrl() string }); ok && typ.Descriptor().Name() == "TypedStruct" {
		d.note(Opaque, node.Line, i18n.T("a TypedStruct holds %s without its schema", named.GetTypeUrl()))
	}
	// The same text must give the same bytes, or every publish would look like a change.
	var err error
	if box.Value, err = (proto.MarshalOptions{Deterministic: true}).Marshal(message.Interface()); err != nil {
		d.note(Invalid, node.Line, err.Error())
	}
	return places
}

// messageType returns the type that @type names, or nil. It calls unlinked for a
// well-formed name that it does not know.
func (d *decoder) messageType(fields mapping, line int, unlinked func(line int, name string)) protoreflect.MessageType {
	url, name := fields.get(typeKey), fields.typeName()
	if url == nil {
		d.note(Invalid, line, i18n.T("\"@type\" is missing; it names the message that the other fields belong to"))
		return nil
	}
	if !protoreflect.FullName(name).IsValid() {
		d.expected(url, i18n.T("a type URL"))
		return nil
	}
	typ, err := protoregistry.GlobalTypes.FindMessageByName(protoreflect.FullName(name))
	switch {
	case err != nil:
		unlinked(url.Line, name)
		return nil
	case url.Value != resourcev3.APITypePrefix+name:
		d.note(Invalid, url.Line, i18n.T("write the type as %s", resourcev3.APITypePrefix+name))
	}
	return typ
}

// linkedTypes lists the names of the messages in each linked Envoy package. A
// package is linked whole, so a name that it lacks is a mistake.
var linkedTypes = sync.OnceValue(func() map[protoreflect.FullName][]string {
	packages := map[protoreflect.FullName][]string{}
	for typ := range protoregistry.GlobalTypes.RangeMessages {
		if message := typ.Descriptor(); strings.HasPrefix(string(message.FullName()), "envoy.") && message.Parent() == message.ParentFile() {
			packages[message.FullName().Parent()] = append(packages[message.FullName().Parent()], string(message.Name()))
		}
	}
	for _, names := range packages {
		slices.Sort(names)
	}
	return packages
})

func snapshotTypes() []string {
	var names []string
	for _, short := range state.TypeOrder {
		names = append(names, strings.TrimPrefix(resource.TypeURL(short), resourcev3.APITypePrefix))
	}
	return names
}
