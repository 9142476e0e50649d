package envoyfile

import (
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/fieldmaskpb"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/cplab/cplab/internal/base/i18n"
)

func isWellKnown(message protoreflect.MessageDescriptor) bool {
	return message.ParentFile().Package() == "google.protobuf"
}

func takesNull(field protoreflect.FieldDescriptor) bool {
	return field.Message() != nil && field.Message().FullName() == "google.protobuf.Value"
}

// wellKnown reads a message that JSON spells in a way of its own. It declines a
// Duration or a wrapper written field by field, which Envoy takes too.
func (d *decoder) wellKnown(node *yaml.Node, message protoreflect.Message) (places []place, special bool) {
	if !isWellKnown(message.Descriptor()) {
		return nil, false
	}
	spelledOut := node.Kind == yaml.MappingNode
	switch m := message.Interface().(type) {
	case *anypb.Any:
		return d.pack(node, m), true
	case *structpb.Struct:
		m.Fields = d.dynamicFields(node)
	case *structpb.ListValue:
		if m.Values = d.dynamic(node).GetListValue().GetValues(); node.Kind != yaml.SequenceNode {
			d.expected(node, i18n.T("a list"))
		}
	case *structpb.Value:
		m.Kind = d.dynamic(node).GetKind()
	case *durationpb.Duration:
		if !spelledOut && !fromString(node, m) {
			d.expected(node, i18n.T("a duration in seconds, such as %s", inSeconds(node.Value)))
		}
		return nil, !spelledOut
	case *timestamppb.Timestamp, *fieldmaskpb.FieldMask:
		if !spelledOut && !fromString(node, m) {
			d.expected(node, string(message.Descriptor().FullName()))
		}
		return nil, !spelledOut
	default:
		wrapped := message.Descriptor().Fields().ByName("value")
		if spelledOut || wrapped == nil {
			return nil, false
		}
		d.field(node, message, wrapped)
	}
	return nil, true
}

func fromString(node *yaml.Node, message proto.Message) bool {
	return node.Kind == yaml.ScalarNode && protojson.Unmarshal([]byte(strconv.Quote(node.Value)), message) == nil
}

// inSeconds turns 250ms, which Envoy refuses, into 0.25s.
func inSeconds(text string) string {
	duration, err := time.ParseDuration(text)
	if err != nil {
		if duration, err = time.ParseDuration(strings.TrimSpace(text) + "s"); err != nil {
			return "1.5s"
		}
	}
	return strconv.FormatFloat(duration.Seconds(), 'f', -1, 64) + "s"
}

// dynamic reads a value that has no schema, typing its scalars as Envoy does.
func (d *decoder) dynamic(node *yaml.Node) *structpb.Value {
	switch {
	case isNull(node):
		return structpb.NewNullValue()
	case node.Kind == yaml.MappingNode:
		return structpb.NewStructValue(&structpb.Struct{Fields: d.dynamicFields(node)})
	case node.Kind == yaml.SequenceNode:
		list := &structpb.ListValue{}
		for _, item := range node.Content {
			list.Values = append(list.Values, d.dynamic(resolve(item)))
		}
		return structpb.NewListValue(list)
	case isPlain(node):
		if value, ok := parseBool(node.Value); ok {
			return structpb.NewBoolValue(value)
		}
		if value, ok := parseFinite(node); ok {
			return structpb.NewNumberValue(value)
		}
	}
	return structpb.NewStringValue(node.Value)
}

func (d *decoder) dynamicFields(node *yaml.Node) map[string]*structpb.Value {
	fields := map[string]*structpb.Value{}
	for _, p := range d.mapping(node) {
		fields[p.key] = d.dynamic(p.value)
	}
	return fields
}
