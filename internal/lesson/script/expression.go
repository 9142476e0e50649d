package script

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/ext"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/cplab/cplab/internal/model/state"
)

var stateType = reflect.TypeFor[state.State]()

// stateFields are those at the top of the state's JSON, by their names there.
var stateFields = func() map[string]reflect.StructField {
	fields := map[string]reflect.StructField{}
	for _, field := range reflect.VisibleFields(stateType) {
		if !field.Anonymous && field.IsExported() {
			fields[field.Tag.Get("json")] = field
		}
	}
	return fields
}()

// environment declares each field of the state as a typed variable, so that a
// misspelt one is an error when a lesson is compiled, not a check that cannot fail.
var environment = sync.OnceValues(func() (*cel.Env, error) {
	base, err := cel.NewEnv(
		cel.OptionalTypes(), cel.EnableMacroCallTracking(), cel.CrossTypeNumericComparisons(true),
		ext.Strings(), ext.Lists(), ext.Sets(), ext.Bindings(), ext.TwoVarComprehensions(),
		cel.Function("json", cel.Overload("json_string", []*cel.Type{cel.StringType}, cel.DynType, cel.UnaryBinding(decodeJSON))),
		ext.NativeTypes(stateType, ext.ParseStructTag("json")),
	)
	if err != nil {
		return nil, err
	}
	var variables []cel.EnvOption
	for name, field := range stateFields {
		owner := stateType
		if embedded := field.Index[:len(field.Index)-1]; len(embedded) > 0 {
			owner = stateType.FieldByIndex(embedded).Type
		}
		declared, ok := base.CELTypeProvider().FindStructFieldType(owner.String(), name)
		if !ok {
			return nil, fmt.Errorf("the state's field %s has no CEL type", name)
		}
		variables = append(variables, cel.Variable(name, declared.Type))
	}
	return base.Extend(variables...)
})

func decodeJSON(text ref.Val) ref.Val {
	var value structpb.Value
	if err := value.UnmarshalJSON([]byte(text.(types.String))); err != nil {
		return types.WrapErr(err)
	}
	return types.DefaultTypeAdapter.NativeToValue(&value)
}

// expression is a compiled CEL expression over the state.
type expression struct {
	program cel.Program
	reads   state.Share
	want    *cel.Type
}

// compile checks that source is valid, and gives a value of type want unless that is nil.
func compile(source string, want *cel.Type) (expression, error) {
	env, err := environment()
	if err != nil {
		return expression{}, err
	}
	ast, issues := env.Compile(source)
	if issues.Err() != nil {
		return expression{}, fmt.Errorf("%s, in: %s", issues.Errors()[0].Message, source)
	}
	if got := ast.OutputType(); want != nil && !got.IsExactType(want) && !got.IsExactType(cel.DynType) {
		return expression{}, fmt.Errorf("%s gives a %s, not a %s", source, got, want)
	}
	var reads state.Share
	for _, reference := range ast.NativeRep().ReferenceMap() {
		if field, ok := stateFields[reference.Name]; ok {
			reads |= state.ShareOf(field.Name)
		}
	}
	program, err := env.Program(ast)
	return expression{program, reads, want}, err
}

// variables gives an expression just the fields that it asks for, since a never is evaluated at every change.
type variables struct{ state *state.State }

func (v variables) ResolveName(name string) (any, bool) {
	field, ok := stateFields[name]
	if !ok {
		return nil, false
	}
	return reflect.ValueOf(v.state).Elem().FieldByIndex(field.Index).Interface(), true
}

func (variables) Parent() cel.Activation { return nil }

// holds is false, with the reason, where the state lacks what the expression names.
func (e expression) holds(s *state.State) (bool, error) {
	value, _, err := e.program.Eval(variables{s})
	if err != nil {
		return false, err
	}
	return value.Value() == true, nil
}

// text writes the expression's value for a person. A list is joined by commas.
func (e expression) text(s *state.State) (string, error) {
	value, _, err := e.program.Eval(variables{s})
	if err != nil {
		return "", err
	}
	if list, err := value.ConvertToNative(reflect.TypeFor[[]string]()); err == nil {
		if items, ok := list.([]string); ok {
			return strings.Join(items, ", "), nil
		}
	}
	return fmt.Sprint(value.Value()), nil
}

// placeholder matches an expression inside a lesson's text.
var placeholder = regexp.MustCompile(`\{\{\s*(.+?)\s*\}\}`)

// Unfilled returns a text whose values are not known yet.
func Unfilled(text string) string { return placeholder.ReplaceAllString(text, "...") }

// Unknown stands in a text for a value that the state does not have.
const Unknown = "(?)"
