package i18n

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// formatsInCode returns every format that is passed to T, Errorf or NewPhrase, with one place that does.
func formatsInCode(t *testing.T) map[string]token.Position {
	t.Helper()
	formats, files := map[string]token.Position{}, token.NewFileSet()
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, 0)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok || !isTranslation(call) {
				continue
			}
			literal, ok := call.Args[0].(*ast.BasicLit)
			if !ok {
				t.Errorf("%s: the format must be one string literal", files.Position(call.Pos()))
				continue
			}
			format, _ := strconv.Unquote(literal.Value)
			formats[format] = files.Position(call.Pos())
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return formats
}

func isTranslation(call *ast.CallExpr) bool {
	function, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	pkg, ok := function.X.(*ast.Ident)
	return ok && pkg.Name == "i18n" && (function.Sel.Name == "T" || function.Sel.Name == "Errorf" || function.Sel.Name == "NewPhrase")
}

var verb = regexp.MustCompile(`%(?:\[(\d+)\])?[-+.\d]*([a-z%])`)

// verbs returns the verb that a format applies to each argument.
func verbs(format string) map[int]string {
	applied, argument := map[int]string{}, 0
	for _, match := range verb.FindAllStringSubmatch(format, -1) {
		if match[2] == "%" {
			continue
		}
		if argument++; match[1] != "" {
			argument, _ = strconv.Atoi(match[1])
		}
		applied[argument] = strings.ReplaceAll(match[2], "q", "s")
	}
	return applied
}

func TestCatalogueMatchesCode(t *testing.T) {
	formats := formatsInCode(t)
	for _, format := range slices.Sorted(maps.Keys(formats)) {
		if translated, ok := chinese()[format]; !ok {
			t.Errorf("%s: no translation of %q", formats[format], format)
		} else if !maps.Equal(verbs(format), verbs(translated)) {
			t.Errorf("%q and its translation %q take different arguments", format, translated)
		}
	}
	for format := range chinese() {
		if _, used := formats[format]; !used {
			t.Errorf("nothing uses the translation of %q", format)
		}
	}
}

func TestFromLocale(t *testing.T) {
	for _, test := range []struct {
		env  map[string]string
		want Language
	}{
		{map[string]string{}, English},
		{map[string]string{"LANG": "zh_CN.UTF-8"}, Chinese},
		{map[string]string{"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, English},
		{map[string]string{"LANG": "de_DE.UTF-8", "LC_MESSAGES": "zh_SG"}, Chinese},
	} {
		if got := FromLocale(func(name string) string { return test.env[name] }); got != test.want {
			t.Errorf("FromLocale(%v) = %s, want %s", test.env, got, test.want)
		}
	}
}
