package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

var stateIntro = fmt.Sprintf(`# The state

This is what `+"`cplab state --json`"+` prints, and what a lesson's expressions read: each field of State is a variable.
No collection is null. SampleSize is %d.
`, state.SampleSize)

// describeState lists every type that the state holds, with the comments in its source.
func describeState(dir string) (string, error) {
	comments, err := readComments(dir)
	if err != nil {
		return "", err
	}
	var page strings.Builder
	page.WriteString(stateIntro)
	types := []reflect.Type{reflect.TypeFor[state.State]()}
	for i := 0; i < len(types); i++ {
		owner := types[i]
		fmt.Fprintf(&page, "\n## %s\n\n%s\n\n| Field | Type | |\n|---|---|---|\n", owner.Name(), comments[owner.Name()])
		for _, field := range reflect.VisibleFields(owner) {
			if field.Anonymous || !field.IsExported() {
				continue
			}
			declarer := owner
			if embedded := field.Index[:len(field.Index)-1]; len(embedded) > 0 {
				declarer = owner.FieldByIndex(embedded).Type
			}
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			fmt.Fprintf(&page, "| `%s` | %s | %s |\n", name, typeName(field.Type, &types), comments[declarer.Name()+"."+field.Name])
		}
	}
	return page.String(), nil
}

// typeName also adds any of the state's own types to those that are described.
func typeName(t reflect.Type, described *[]reflect.Type) string {
	switch {
	case t == reflect.TypeFor[i18n.Message]():
		return `list of {"id", "args"}`
	case t.Kind() == reflect.Slice:
		return "list of " + typeName(t.Elem(), described)
	case t.Kind() == reflect.Map:
		return "map of " + typeName(t.Elem(), described)
	case t.Kind() == reflect.Pointer:
		return "any JSON"
	case t.Kind() != reflect.Struct:
		return strings.TrimRight(t.Kind().String(), "3264")
	case t.PkgPath() != (*described)[0].PkgPath():
		return strings.ToLower(t.Name())
	case !slices.Contains(*described, t):
		*described = append(*described, t)
	}
	return fmt.Sprintf("[%s](#%s)", t.Name(), strings.ToLower(t.Name()))
}

// readComments returns the doc comments of a package's structs, by Type and by Type.Field.
func readComments(dir string) (map[string]string, error) {
	names, err := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil {
		return nil, err
	}
	comments := map[string]string{}
	oneLine := func(doc *ast.CommentGroup) string { return strings.Join(strings.Fields(doc.Text()), " ") }
	for _, name := range names {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		for _, declaration := range file.Decls {
			general, ok := declaration.(*ast.GenDecl)
			if !ok || general.Tok != token.TYPE {
				continue
			}
			spec := general.Specs[0].(*ast.TypeSpec)
			comments[spec.Name.Name] = oneLine(general.Doc)
			if structure, ok := spec.Type.(*ast.StructType); ok {
				for _, field := range structure.Fields.List {
					for _, name := range field.Names {
						comments[spec.Name.Name+"."+name.Name] = oneLine(field.Doc) + oneLine(field.Comment)
					}
				}
			}
		}
	}
	return comments, nil
}
