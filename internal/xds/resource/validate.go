package resource

import (
	"errors"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/known/anypb"
)

// Violation is one broken rule of Envoy's API.
type Violation struct {
	Path   Path
	Reason string
}

func (v Violation) Error() string {
	if len(v.Path) == 0 {
		return v.Reason
	}
	return v.Path.String() + ": " + v.Reason
}

// Validate returns message's violations as an error of one line, or nil.
func Validate(message proto.Message) error {
	var reasons []string
	for _, violation := range Violations(message) {
		reasons = append(reasons, violation.Error())
	}
	if reasons == nil {
		return nil
	}
	return errors.New(strings.Join(reasons, "; "))
}

// Violations runs the generated ValidateAll on message, and on the content of
// each Any in it, where ValidateAll itself stops. An Any whose type is not linked
// is passed over.
func Violations(message proto.Message) []Violation {
	var violations []Violation
	walk(message, func(path Path, inner proto.Message, packed bool) {
		if box, ok := inner.(*anypb.Any); ok && box.GetTypeUrl() != "" {
			if _, err := box.UnmarshalNew(); err != nil && !errors.Is(err, protoregistry.NotFound) {
				violations = append(violations, Violation{path.with(), err.Error()})
			}
		}
		if validator, ok := inner.(interface{ ValidateAll() error }); ok && (packed || len(path) == 0) {
			violations = append(violations, flatten(validator.ValidateAll(), path.with(), inner.ProtoReflect().Descriptor())...)
		}
	})
	return violations
}

// fieldError is what the generated validators return for one field.
type fieldError interface {
	error
	Field() string
	Reason() string
	Cause() error
}

// flatten turns the validators' tree of errors into its leaves, and their Go
// field names into those of a file.
func flatten(err error, path Path, message protoreflect.MessageDescriptor) []Violation {
	switch err := err.(type) { //nolint:errorlint // the generated errors wrap nothing; Cause is their only link
	case nil:
		return nil
	case interface{ AllErrors() []error }:
		var violations []Violation
		for _, one := range err.AllErrors() {
			violations = append(violations, flatten(one, path, message)...)
		}
		return violations
	case fieldError:
		goName, key, indexed := strings.Cut(err.Field(), "[")
		name, inner, choices := member(message, goName)
		if path = path.with(name); indexed {
			path = append(path, "["+key)
		}
		if choices != nil {
			return []Violation{{path, err.Reason() + " (" + strings.Join(choices, " | ") + ")"}}
		}
		if inner != nil && strings.HasPrefix(err.Reason(), "embedded message") {
			return flatten(err.Cause(), path, inner)
		}
		return []Violation{{path, err.Reason()}}
	}
	return []Violation{{path, err.Error()}}
}

// member finds the field or oneof that has a Go name. It returns the field's
// message type, or the oneof's choices.
func member(message protoreflect.MessageDescriptor, goName string) (name string, inner protoreflect.MessageDescriptor, choices []string) {
	named := func(d protoreflect.Descriptor) bool {
		return strings.EqualFold(strings.ReplaceAll(string(d.Name()), "_", ""), strings.ReplaceAll(goName, "_", ""))
	}
	for i := range message.Fields().Len() {
		switch field := message.Fields().Get(i); {
		case named(field) && field.IsMap():
			return string(field.Name()), field.MapValue().Message(), nil
		case named(field):
			return string(field.Name()), field.Message(), nil
		case field.ContainingOneof() != nil && named(field.ContainingOneof()):
			name, choices = string(field.ContainingOneof().Name()), append(choices, string(field.Name()))
		}
	}
	if name == "" {
		return goName, nil, nil
	}
	return name, nil, choices
}
