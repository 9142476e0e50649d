package textfile

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
)

// DecodeYAML decodes a file of one document into out. It refuses a slip, and a field
// that out lacks. An empty file leaves out as it is.
func DecodeYAML[T any](name string, data []byte, out *T) error {
	unknown, err := DecodeKnown(name, data, out)
	if len(unknown) > 0 {
		return unknown[0]
	}
	return err
}

// DecodeKnown is DecodeYAML for a file to which a later cplab may add fields. It
// decodes those that out has, and returns an error for each of the others.
func DecodeKnown[T any](name string, data []byte, out *T) (unknown []error, err error) {
	root, err := ReadOne(name, data)
	if root == nil || err != nil {
		return nil, err
	}
	s := shape{name: name}
	if err := s.fits(root, reflect.TypeFor[T]()); err != nil {
		return s.unknown, err
	}
	if err := root.Decode(out); err != nil {
		return s.unknown, YAMLError(name, err)
	}
	return s.unknown, nil
}

// ReadOne is ReadYAML for one of cplab's own files, which hold one document. It
// returns nil for an empty file.
func ReadOne(name string, data []byte) (*yaml.Node, error) {
	file, err := open(name, data)
	if err != nil || len(file.documents) == 0 {
		return nil, err
	}
	if len(file.documents) > 1 {
		return nil, Errorf(name, file.documents[1].Line, "%s", i18n.T("a second document starts here; remove the --- line"))
	}
	root := file.Roots()[0]
	trimValues(root)
	return root, file.firstSlip()
}

// trimValues drops the odd spaces around values, which mean nothing in cplab's own files.
func trimValues(node *yaml.Node) {
	for i, child := range node.Content {
		trimValues(child)
		isKey := node.Kind == yaml.MappingNode && i%2 == 0
		if isKey || child.Kind != yaml.ScalarNode || child.Style != 0 {
			continue
		}
		if trimmed := strings.TrimFunc(child.Value, func(r rune) bool { return r == ' ' || isOddSpace(r) }); trimmed != child.Value {
			child.Value, child.Tag = trimmed, ""
		}
	}
}

// AtLine is the error with which an UnmarshalYAML method refuses node.
func AtLine(node *yaml.Node, cause string) error {
	return &yaml.TypeError{Errors: []string{"line " + strconv.Itoa(node.Line) + ": " + cause}}
}

// Expected is the cause for a node that is not what belongs there. what is already translated.
func Expected(what string, node *yaml.Node) string {
	const longest = 60
	found := strconv.Quote(node.Value)
	switch text := []rune(node.Value); {
	case node.Kind == yaml.MappingNode:
		found = i18n.T("a mapping")
	case node.Kind == yaml.SequenceNode:
		found = i18n.T("a list")
	case len(text) > longest:
		found = strconv.Quote(string(text[:longest]) + "…")
	}
	cause := i18n.T("expected %s, not %s", what, found)
	if r, found := firstLookalike(mistypedEntry.FindString(node.Value)); found {
		return cause + "; " + lookalikeCause(r)
	}
	return cause
}

// shape compares a tree with a Go type. The library would too, but only in English,
// and in terms of Go's types.
type shape struct {
	name    string
	unknown []error
}

func (s *shape) fits(node *yaml.Node, typ reflect.Type) error {
	for typ.Kind() == reflect.Pointer {
		typ = typ.Elem()
	}
	line, node := node.Line, resolve(node)
	if node.ShortTag() == nullTag || takesAnything(typ) {
		return nil
	}
	what, kind := expectation(typ)
	// Where only a number or a boolean can stand, quotes around it change nothing.
	if node.Kind == yaml.ScalarNode && kind == yaml.ScalarNode && typ.Kind() != reflect.String && node.Value != "" {
		node.Style, node.Tag = 0, ""
	}
	if node.Kind != kind || kind == yaml.ScalarNode && node.Decode(reflect.New(typ).Interface()) != nil {
		return Errorf(s.name, line, "%s", Expected(what, node))
	}
	for i, child := range node.Content {
		var err error
		if kind == yaml.SequenceNode {
			err = s.fits(child, typ.Elem())
		} else if i%2 == 1 {
			err = s.entry(node.Content[i-1], child, typ)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func takesAnything(typ reflect.Type) bool {
	return typ.Kind() == reflect.Interface || typ == reflect.TypeFor[yaml.Node]() || reflect.PointerTo(typ).Implements(reflect.TypeFor[yaml.Unmarshaler]())
}

func expectation(typ reflect.Type) (what string, kind yaml.Kind) {
	switch typ.Kind() {
	case reflect.Struct, reflect.Map:
		if typ == reflect.TypeFor[time.Time]() {
			return i18n.T("a time, such as 2027-01-31T09:00:00Z"), yaml.ScalarNode
		}
		return i18n.T("lines of the form key: value"), yaml.MappingNode
	case reflect.Slice:
		return i18n.T("a list"), yaml.SequenceNode
	case reflect.String:
		return i18n.T("a single value"), yaml.ScalarNode
	case reflect.Bool:
		return i18n.T("true or false"), yaml.ScalarNode
	}
	return i18n.T("a number"), yaml.ScalarNode
}

// entry compares one entry of a mapping with the struct or map that is to hold it.
func (s *shape) entry(key, value *yaml.Node, holder reflect.Type) error {
	switch {
	case key.Tag == mergeTag && resolve(value).Kind == yaml.SequenceNode:
		return s.fits(value, reflect.SliceOf(holder))
	case key.Tag == mergeTag:
		return s.fits(value, holder)
	case holder.Kind() == reflect.Map:
		return cmp.Or(s.fits(key, holder.Key()), s.fits(value, holder.Elem()))
	}
	names, types := fieldsOf(holder)
	if i := slices.Index(names, resolve(key).Value); i >= 0 {
		return s.fits(value, types[i])
	}
	if len(s.unknown) < mostSlips {
		s.unknown = append(s.unknown, Errorf(s.name, key.Line, "%w", fault.Unknown(i18n.T("field"), resolve(key).Value, names)))
	}
	return nil
}

func fieldsOf(holder reflect.Type) (names []string, types []reflect.Type) {
	for field := range holder.Fields() {
		switch name, options, _ := strings.Cut(field.Tag.Get("yaml"), ","); {
		case options == "inline":
			innerNames, innerTypes := fieldsOf(field.Type)
			names, types = append(names, innerNames...), append(types, innerTypes...)
		case field.IsExported() && name != "-":
			names, types = append(names, cmp.Or(name, strings.ToLower(field.Name))), append(types, field.Type)
		}
	}
	return names, types
}
