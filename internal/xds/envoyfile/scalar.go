package envoyfile

import (
	"encoding/base64"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/cplab/cplab/internal/base/i18n"
)

// scalar reads a value that is not a message. After a mistake the result is not valid.
func (d *decoder) scalar(node *yaml.Node, field protoreflect.FieldDescriptor) protoreflect.Value {
	var value protoreflect.Value
	if node.Kind == yaml.ScalarNode {
		value = parseScalar(node, field)
	}
	switch {
	case !value.IsValid():
		d.expected(node, expectation(field))
	case field.Kind() == protoreflect.StringKind && isPlain(node) && !plainString(node):
		d.note(Doubtful, node.Line, i18n.T("Envoy would not take this value for a string; put it in quotes"))
	}
	return value
}

func parseScalar(node *yaml.Node, field protoreflect.FieldDescriptor) (value protoreflect.Value) {
	switch field.Kind() {
	case protoreflect.StringKind:
		return valueIf(node.Value, utf8.ValidString(node.Value))
	case protoreflect.BytesKind:
		return valueIf(parseBase64(node.Value))
	case protoreflect.BoolKind:
		return valueIf(parseBool(node.Value))
	case protoreflect.EnumKind:
		return valueIf(parseEnum(node, field.Enum()))
	case protoreflect.DoubleKind:
		return valueIf(parseFloat(node))
	case protoreflect.FloatKind:
		n, ok := parseFloat(node)
		return valueIf(float32(n), ok && math.IsInf(float64(float32(n)), 0) == math.IsInf(n, 0))
	case protoreflect.Uint32Kind, protoreflect.Fixed32Kind:
		n, ok := parseInteger(node, 32, strconv.ParseUint)
		return valueIf(uint32(n), ok)
	case protoreflect.Uint64Kind, protoreflect.Fixed64Kind:
		return valueIf(parseInteger(node, 64, strconv.ParseUint))
	case protoreflect.Int32Kind, protoreflect.Sint32Kind, protoreflect.Sfixed32Kind:
		n, ok := parseInteger(node, 32, strconv.ParseInt)
		return valueIf(int32(n), ok)
	}
	return valueIf(parseInteger(node, 64, strconv.ParseInt))
}

func valueIf[T any](value T, ok bool) protoreflect.Value {
	if !ok {
		return protoreflect.Value{}
	}
	return protoreflect.ValueOf(value)
}

func expectation(field protoreflect.FieldDescriptor) string {
	switch field.Kind() {
	case protoreflect.StringKind:
		return i18n.T("a string")
	case protoreflect.BytesKind:
		return i18n.T("base64 text")
	case protoreflect.BoolKind:
		return i18n.T("true or false")
	case protoreflect.DoubleKind, protoreflect.FloatKind:
		return i18n.T("a number")
	case protoreflect.EnumKind:
		names := make([]string, field.Enum().Values().Len())
		for i := range names {
			names[i] = string(field.Enum().Values().Get(i).Name())
		}
		return i18n.T("one of %s", strings.Join(names, " | "))
	}
	return i18n.T("a whole number (%s)", field.Kind())
}

// parseBool takes YAML 1.1's words, as Envoy does.
func parseBool(text string) (value, ok bool) {
	switch strings.ToLower(text) {
	case "true", "yes", "on", "y":
		return true, true
	case "false", "no", "off", "n":
		return false, true
	}
	return false, false
}

// parseInteger takes 8080, "8080", 8080.0 and 8.08e3; without quotes, also 0x1F90 and 017620.
func parseInteger[N int64 | uint64](node *yaml.Node, bits int, parse func(string, int, int) (N, error)) (N, bool) {
	text, base := strings.TrimPrefix(node.Value, "+"), 10
	if isPlain(node) && !strings.ContainsAny(text, "_oO") {
		base = 0
	}
	if n, err := parse(text, base, bits); err == nil {
		return n, true
	}
	const exact = 1 << 53
	if !decimal.MatchString(text) {
		return 0, false
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || math.Abs(number) > exact {
		return 0, false
	}
	n, err := parse(strconv.FormatFloat(number, 'f', -1, 64), 10, bits)
	return n, err == nil
}

var decimal = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

func parseFloat(node *yaml.Node) (float64, bool) {
	switch strings.ToLower(node.Value) {
	case "nan", ".nan":
		return math.NaN(), true
	case "infinity", ".inf", "+.inf":
		return math.Inf(1), true
	case "-infinity", "-.inf":
		return math.Inf(-1), true
	}
	return parseFinite(node)
}

func parseFinite(node *yaml.Node) (float64, bool) {
	// Most scalars are words, and this spares them the parsers.
	if node.Value == "" || !strings.Contains("+-.0123456789", node.Value[:1]) {
		return 0, false
	}
	if n, ok := parseInteger(node, 64, strconv.ParseInt); ok {
		return float64(n), true
	}
	n, err := strconv.ParseFloat(node.Value, 64)
	return n, err == nil && decimal.MatchString(node.Value)
}

// plainString says whether Envoy leaves a scalar that has no quotes as a string.
func plainString(node *yaml.Node) bool {
	_, isBool := parseBool(node.Value)
	_, isNumber := parseFinite(node)
	return !isBool && !isNumber
}

func parseEnum(node *yaml.Node, enum protoreflect.EnumDescriptor) (protoreflect.EnumNumber, bool) {
	for i := range enum.Values().Len() {
		if value := enum.Values().Get(i); strings.EqualFold(string(value.Name()), node.Value) {
			return value.Number(), true
		}
	}
	n, ok := parseInteger(node, 32, strconv.ParseInt)
	return protoreflect.EnumNumber(n), ok
}

var standardBase64 = strings.NewReplacer("-", "+", "_", "/", "=", "")

func parseBase64(text string) ([]byte, bool) {
	data, err := base64.RawStdEncoding.DecodeString(standardBase64.Replace(text))
	return data, err == nil
}
