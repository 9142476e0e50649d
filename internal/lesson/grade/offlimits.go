package grade

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/script"
)

const labPath = "github.com/cplab/cplab/lab/"

// offLimits says where an answer uses what its lesson forbids, or returns "".
func offLimits(lesson *course.Lesson, files course.Files) string {
	if lesson.Project {
		return importsLab(files)
	}
	if len(lesson.OffLimits) == 0 {
		return ""
	}
	positions, packages := token.NewFileSet(), map[string][]*ast.File{}
	for _, name := range files.Names() {
		// A file that does not parse is the compiler's to report.
		if file, err := parser.ParseFile(positions, name, files[name], parser.SkipObjectResolution); err == nil && path.Ext(name) == ".go" {
			packages[path.Dir(name)] = append(packages[path.Dir(name)], file)
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(packages)) {
		// Imports are left empty, so whatever resolves is the answer's own, or a package's name.
		info := &types.Info{Uses: map[*ast.Ident]types.Object{}, Defs: map[*ast.Ident]types.Object{}}
		config := types.Config{Importer: emptyImporter{}, Error: func(error) {}}
		_, _ = config.Check(dir, positions, packages[dir], info)
		for _, file := range packages[dir] {
			for _, name := range lesson.OffLimits {
				if use := firstUse(file, info, name); use.IsValid() {
					at := positions.Position(use)
					return i18n.T("%s:%d uses %s, which is the lab's own answer to this exercise", at.Filename, at.Line, script.Code(name)) +
						"\n" + i18n.T("Write that part yourself. The rest of lab/ is yours to use.")
				}
			}
		}
	}
	return ""
}

type emptyImporter struct{}

func (emptyImporter) Import(importPath string) (*types.Package, error) {
	empty := types.NewPackage(importPath, path.Base(importPath))
	empty.MarkComplete()
	return empty, nil
}

// firstUse finds PACKAGE.Function or PACKAGE.Type.Method in a file, whether it is called or not.
func firstUse(file *ast.File, info *types.Info, forbidden string) token.Pos {
	parts := strings.Split(forbidden, ".")
	importPath, name, isMethod := labPath+parts[0], parts[len(parts)-1], len(parts) == 3
	dotted := slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
		imported, _ := strconv.Unquote(spec.Path.Value)
		return imported == importPath && spec.Name != nil && spec.Name.Name == "."
	})
	selected := map[*ast.Ident]bool{}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			selected[node.Sel] = true
			qualifier, _ := node.X.(*ast.Ident)
			pkg, qualified := info.Uses[qualifier].(*types.PkgName)
			switch {
			case node.Sel.Name != name:
			case qualified && !isMethod && pkg.Imported().Path() == importPath,
				!qualified && isMethod && !implemented(info.Uses[node.Sel]):
				return node.Pos()
			}
		case *ast.Ident:
			if _, declared := info.Defs[node]; dotted && !isMethod && node.Name == name && !selected[node] && !declared && info.Uses[node] == nil {
				return node.Pos()
			}
		}
	}
	return token.NoPos
}

// implemented reports whether a selector leads to the answer's own code. An interface's method may not.
func implemented(selected types.Object) bool {
	if method, ok := selected.(*types.Func); ok && method.Signature().Recv() != nil {
		return !types.IsInterface(method.Signature().Recv().Type())
	}
	return selected != nil
}
