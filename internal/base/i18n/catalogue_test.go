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

	"go.yaml.in/yaml/v3"
)

// formatsInCode returns every format that is passed to T, In, Errorf or Say, with one place that does.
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
			keyArgs := call.Args[:1]
			if call.Fun.(*ast.SelectorExpr).Sel.Name == "In" {
				keyArgs = call.Args[:2]
			}
			var key []string
			for _, arg := range keyArgs {
				if literal, ok := arg.(*ast.BasicLit); ok {
					text, _ := strconv.Unquote(literal.Value)
					key = append(key, text)
				} else {
					t.Errorf("%s: the format must be one string literal", files.Position(call.Pos()))
				}
			}
			formats[strings.Join(key, "|")] = files.Position(call.Pos())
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
	return ok && pkg.Name == "i18n" && slices.Contains([]string{"T", "In", "Errorf", "Say"}, function.Sel.Name)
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

func TestNoKeyIsInTwoCatalogues(t *testing.T) {
	names, _ := fs.Glob(catalogues, "zh-CN/*.yaml")
	first := map[string]string{}
	for _, name := range names {
		data, _ := catalogues.ReadFile(name)
		var entries map[string]string
		if err := yaml.Unmarshal(data, &entries); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for key := range entries {
			if other, repeated := first[key]; repeated {
				t.Errorf("%q is in %s and %s; keep one, or give it a context with In", key, other, name)
			}
			first[key] = name
		}
	}
}

func TestAContextChoosesTheTranslation(t *testing.T) {
	defer Use(English)
	if got := In("referrers", "nothing"); got != "nothing" {
		t.Errorf("in English, got %q", got)
	}
	Use(Chinese)
	if plain, placed := T("nothing"), In("referrers", "nothing"); plain != "无" || placed != "无人引用" {
		t.Errorf("got %q with no context, and %q with one", plain, placed)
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
