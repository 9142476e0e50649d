package main

import (
	"context"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
)

type typedPackage struct {
	positions *token.FileSet
	files     map[string]*ast.File
	info      *types.Info
}

// goMutants returns the mutants of the editable ones among a package's files, if they compile.
func goMutants(ctx context.Context, files map[string][]byte, editable []string, constants constants) ([]mutant, error) {
	imports := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		export, err := exec.CommandContext(ctx, "go", "list", "-export", "-f", "{{.Export}}", path).Output()
		if err != nil {
			return nil, fmt.Errorf("go list %s: %w", path, err)
		}
		return os.Open(strings.TrimSpace(string(export)))
	})
	reference, err := typeCheck(files, imports)
	if err != nil {
		return nil, err
	}
	var mutants []mutant
	for _, name := range editable {
		if file, isGo := reference.files[name]; isGo {
			m := mutator{typedPackage: reference, name: name, source: files[name], constants: constants}
			ast.Inspect(file, m.visit)
			mutants = append(mutants, m.mutants...)
		}
	}
	return slices.DeleteFunc(mutants, func(m mutant) bool {
		changed := maps.Clone(files)
		changed[m.file] = m.content
		_, err := typeCheck(changed, imports)
		return err != nil
	}), nil
}

func typeCheck(files map[string][]byte, imports types.Importer) (_ *typedPackage, err error) {
	p := &typedPackage{positions: token.NewFileSet(), files: map[string]*ast.File{}, info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
	}}
	for name, source := range files {
		if p.files[name], err = parser.ParseFile(p.positions, name, source, 0); err != nil {
			return nil, err
		}
	}
	_, err = (&types.Config{Importer: imports}).Check("exercise", p.positions, slices.Collect(maps.Values(p.files)), p.info)
	return p, err
}
