package resource

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/anypb"
)

// Path leads from a resource to one of its fields. A step is a field's name, or
// an index or a map key in brackets. An Any is not a step, as in a file.
type Path []string

func (p Path) String() string {
	var text strings.Builder
	for i, step := range p {
		if i > 0 && !strings.HasPrefix(step, "[") {
			text.WriteByte('.')
		}
		text.WriteString(step)
	}
	return text.String()
}

func (p Path) with(steps ...string) Path { return slices.Concat(p, steps) }

func indexStep(i int) string { return keyStep(strconv.Itoa(i)) }

func keyStep(key string) string { return "[" + key + "]" }

// visitor sees a message. packed says that it came out of an Any. path is valid
// only during the call.
type visitor func(path Path, message proto.Message, packed bool)

// walk visits message and every message inside it, in a fixed order. It goes on
// into each Any that it can unpack.
func walk(message proto.Message, visit visitor) {
	if message != nil && message.ProtoReflect().IsValid() {
		walkFrom(make(Path, 0, 32), message.ProtoReflect(), false, visit)
	}
}

func walkFrom(path Path, message protoreflect.Message, packed bool, visit visitor) {
	visit(path, message.Interface(), packed)
	if box, ok := message.Interface().(*anypb.Any); ok {
		if inner, err := box.UnmarshalNew(); err == nil {
			walkFrom(path, inner.ProtoReflect(), true, visit)
		}
		return
	}
	fields := message.Descriptor().Fields()
	for i := range fields.Len() {
		field := fields.Get(i)
		if field.Message() == nil || !message.Has(field) {
			continue
		}
		path, value := append(path, string(field.Name())), message.Get(field)
		switch {
		case field.IsList():
			for j := range value.List().Len() {
				walkFrom(append(path, indexStep(j)), value.List().Get(j).Message(), false, visit)
			}
		case !field.IsMap():
			walkFrom(path, value.Message(), false, visit)
		case field.MapValue().Message() != nil:
			for _, key := range sortedMapKeys(value.Map()) {
				walkFrom(append(path, keyStep(key.String())), value.Map().Get(key).Message(), false, visit)
			}
		}
	}
}

// Walk visits message and every message inside it, those in an Any too. path is valid only
// during the call.
func Walk(message proto.Message, visit func(path Path, inner proto.Message)) {
	walk(message, func(path Path, inner proto.Message, _ bool) { visit(path, inner) })
}

// Edited returns a copy of message, after edit has changed each message in it, outermost first.
func Edited(message proto.Message, edit func(inner proto.Message)) proto.Message {
	message = proto.Clone(message)
	// Range packs an edited Any again. It fails only if its callback does.
	_ = protorange.Range(message.ProtoReflect(), func(at protopath.Values) error {
		if inner, ok := at.Index(-1).Value.Interface().(protoreflect.Message); ok {
			edit(inner.Interface())
		}
		return nil
	})
	return message
}

func sortedMapKeys(entries protoreflect.Map) []protoreflect.MapKey {
	var keys []protoreflect.MapKey
	for key := range entries.Range {
		keys = append(keys, key)
	}
	slices.SortFunc(keys, func(a, b protoreflect.MapKey) int { return cmp.Compare(a.String(), b.String()) })
	return keys
}
