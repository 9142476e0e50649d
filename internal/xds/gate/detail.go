package gate

import (
	"fmt"
	"slices"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/cplab/cplab/internal/state"
	"github.com/cplab/cplab/internal/xds/resource"
)

// largestDetail bounds the memory that the timeline holds on to.
const largestDetail = 64 << 10

// secretFields hold key material, in a Secret or inline in a Listener or a Cluster.
var secretFields = []protoreflect.Name{"private_key", "password", "pkcs12", "secret", "secrets", "keys"}

func detailOf(message proto.Message, size int) state.Detail {
	if size > largestDetail {
		return func() string { return fmt.Sprintf("# %d bytes, too large to keep", size) }
	}
	return func() string { return resource.Format(redacted(message)) }
}

// redacted returns a copy of message that is fit for a projector.
func redacted(message proto.Message) proto.Message {
	message = proto.Clone(message)
	// Range looks inside each Any, and packs it again if it was edited.
	_ = protorange.Range(message.ProtoReflect(), func(path protopath.Values) error {
		value, _ := path.Index(-1).Value.Interface().(protoreflect.Message)
		if value == nil {
			return nil
		}
		source, _ := value.Interface().(*core.DataSource)
		if inline := source.GetInlineString() != "" || len(source.GetInlineBytes()) > 0; inline && slices.ContainsFunc(path.Path, isSecret) {
			source.Specifier = &core.DataSource_InlineString{InlineString: "[redacted]"}
		}
		return nil
	})
	return message
}

func isSecret(step protopath.Step) bool {
	return step.Kind() == protopath.FieldAccessStep && slices.Contains(secretFields, step.FieldDescriptor().Name())
}
