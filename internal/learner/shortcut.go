package learner

import (
	"context"
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// The go command spends a third of a warm build on finding that no library has changed.
// The shortcut skips that: it runs the compiler and the linker on libraries that go build
// has compiled before. Only its success counts. After any failure go build runs, and so
// every error that a learner reads is the go command's own.

// Whatever the go command would treat specially is left to it.
var (
	plainName   = regexp.MustCompile(`^[a-zA-Z0-9][a-zA-Z0-9-]*\.go$`)
	directive   = regexp.MustCompile(`//go:|\+build`)
	privatePath = regexp.MustCompile(`(^|/)(internal|vendor)(/|$)`)
)

// plainImports returns what code imports, or false if the shortcut cannot build it.
func plainImports(code Package) (imports []string, plain bool) {
	// Elsewhere the go command passes the tools other flags.
	if runtime.GOOS != "linux" {
		return nil, false
	}
	for name, content := range code.Files {
		file, err := parser.ParseFile(token.NewFileSet(), name, content, parser.ImportsOnly)
		if err != nil || !plainName.MatchString(name) || directive.Match(content) || slices.Contains([]string{"main", "documentation"}, file.Name.Name) {
			return nil, false
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
			if privatePath.MatchString(imported) {
				return nil, false
			}
			imports = append(imports, imported)
		}
	}
	return imports, true
}

// link builds code, which is already written in the job's tree, against libraries.
func (j job) link(ctx context.Context, code Package, known libraries) error {
	exercise, program := filepath.Join(j.tree, "exercise.a"), filepath.Join(j.tree, "main.a")
	importPath, config := path.Join(modulePath, code.Dir), filepath.Join(j.tree, "importcfg")
	var lines strings.Builder
	fmt.Fprintf(&lines, "packagefile %s=%s\n", importPath, exercise)
	for library, archive := range known.Archives {
		if archive != "" { // unsafe has none
			fmt.Fprintf(&lines, "packagefile %s=%s\n", library, archive)
		}
	}
	if err := os.WriteFile(config, []byte(lines.String()), 0o600); err != nil {
		return err
	}

	compile := func(output, name string, files ...string) []string {
		return append([]string{
			filepath.Join(known.ToolDir, "compile"), "-o", output, "-p", name, "-lang=" + known.Language, "-complete", "-nolocalimports",
			"-c=" + strconv.Itoa(min(runtime.GOMAXPROCS(0), 4)), "-trimpath", j.moduleDir() + "=>" + modulePath, "-importcfg", config, "-pack",
		}, files...)
	}
	var sources []string
	for _, name := range slices.Sorted(maps.Keys(code.Files)) {
		sources = append(sources, filepath.Join(j.moduleDir(), code.Dir, name))
	}
	link := []string{filepath.Join(known.ToolDir, "link"), "-o", j.target, "-importcfg", config, "-buildmode=exe", "-s", "-w"}
	if known.Settings != "" {
		link = append(link, "-X=runtime.godebugDefault="+known.Settings)
	}
	// For so brief a run, collecting garbage less often costs a few MB and saves a tenth.
	j.settings = []string{"GOGC=400"}
	for _, command := range [][]string{compile(exercise, importPath, sources...), compile(program, "main", "main.go"), append(link, program)} {
		if err := j.run(ctx, nil, command...); err != nil {
			return err
		}
	}
	return nil
}
