package secret

import (
	"slices"

	udpa "github.com/cncf/xds/go/udpa/annotations"
	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/anypb"
)

// keyMaterial names the fields that hold it. They serve where Envoy's API does not mark
// one as sensitive, and in a Struct, which has no schema.
var keyMaterial = []string{"private_key", "password", "pkcs12", "secret", "secrets", "keys"}

// StripXDS returns a copy of message without its key material, whether that is in a
// Secret or inline in a Listener or a Cluster.
func StripXDS(message proto.Message) proto.Message {
	message = proto.Clone(message)
	// Range looks inside each Any, and packs it again if it was edited.
	_ = protorange.Range(message.ProtoReflect(), func(path protopath.Values) error {
		value, _ := path.Index(-1).Value.Interface().(protoreflect.Message)
		if value == nil {
			return nil
		}
		sensitive := slices.ContainsFunc(path.Path, markedSensitive)
		switch typed := value.Interface().(type) {
		case *anypb.Any:
			if _, err := typed.UnmarshalNew(); err != nil {
				typed.Value = nil // it could hold anything, and would be printed as it is
			}
		case *core.DataSource:
			inline := typed.GetInlineString() != "" || len(typed.GetInlineBytes()) > 0
			if inline && (sensitive || slices.ContainsFunc(path.Path, namesKeyMaterial)) {
				typed.Specifier = &core.DataSource_InlineString{InlineString: Withheld}
			}
		default:
			stripFields(value, sensitive || slices.ContainsFunc(path.Path, isStructKey))
		}
		return nil
	})
	return message
}

// stripFields withholds a message's own sensitive strings and bytes, or all of them.
func stripFields(message protoreflect.Message, all bool) {
	message.Range(func(field protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		switch _, text := value.Interface().(string); {
		case field.Message() != nil || !all && !isSensitive(field):
		case text:
			message.Set(field, protoreflect.ValueOfString(Withheld))
		case field.Kind() == protoreflect.StringKind || field.Kind() == protoreflect.BytesKind:
			message.Clear(field)
		}
		return true
	})
}

func isSensitive(field protoreflect.FieldDescriptor) bool {
	marked, _ := proto.GetExtension(field.Options(), udpa.E_Sensitive).(bool)
	return marked
}

func markedSensitive(step protopath.Step) bool {
	return step.Kind() == protopath.FieldAccessStep && isSensitive(step.FieldDescriptor())
}

func namesKeyMaterial(step protopath.Step) bool {
	return step.Kind() == protopath.FieldAccessStep && slices.Contains(keyMaterial, string(step.FieldDescriptor().Name()))
}

func isStructKey(step protopath.Step) bool {
	return step.Kind() == protopath.MapIndexStep && slices.Contains(keyMaterial, step.MapIndex().String())
}
