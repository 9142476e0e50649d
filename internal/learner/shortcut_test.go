package learner

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const reporting = `package exercise

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/cplab/cplab/lab/host"
)

func Program() host.Program {
	_, file, _, _ := runtime.Caller(0)
	_, byGoBuild := debug.ReadBuildInfo()
	fmt.Print("WORD ", byGoBuild, " ", file)
	os.Exit(0)
	return nil
}
`

func exerciseOf(source string) Package {
	return Package{Dir: "exercises/a/b", Files: map[string][]byte{"program.go": []byte(source)}}
}

func TestShortcutGivesWhatGoBuildGives(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the shortcut is for Linux")
	}
	goCache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOCACHE", strings.TrimSpace(string(goCache)))
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	b := NewBuilder(os.DirFS("../.."))
	defer b.Close()
	builds := func(word, byGoBuild string) {
		t.Helper()
		built, err := b.Build(t.Context(), exerciseOf(strings.Replace(reporting, "WORD", word, 1)), exerciseOf(reporting))
		if err != nil {
			t.Fatal(err)
		}
		run := exec.Command(built.Path)
		run.Env = []string{programVariable + "=" + built.Program}
		got, _ := run.Output()
		if want := word + " " + byGoBuild + " " + modulePath + "/exercises/a/b/program.go"; string(got) != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	refuses := func(source, want string) {
		t.Helper()
		_, err := b.Build(t.Context(), exerciseOf(source), exerciseOf(reporting))
		if _, ok := errors.AsType[*CompileError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a compile error with %q", err, want)
		}
	}

	// A later run of cplab waits its turn only if there may be libraries to compile.
	later := NewBuilder(b.module)
	if later.isWarm(exerciseOf(reporting)) {
		t.Error("it is warm before any build")
	}
	builds("first", "true")
	if !later.isWarm(exerciseOf(reporting)) || later.isWarm(exerciseOf(`package exercise; import _ "image/gif"`)) {
		t.Error("it should be warm for the imports on record, and for no other")
	}
	builds("second", "false")
	refuses(reporting+"var _ = missing\n", "\nexercises/a/b/program.go:19:9: undefined: missing")
	refuses(strings.Replace(reporting, `"fmt"`, `"fmt"; _ "internal/abi"`, 1), "use of internal package")

	// Go's cache has lost what the record names.
	record, _ := librariesFile()
	data, err := os.ReadFile(record)
	if err == nil {
		err = os.WriteFile(record, []byte(strings.ReplaceAll(string(data), os.Getenv("GOCACHE"), filepath.Dir(record))), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	builds("lost", "true")
	builds("mended", "false")
}

func TestWhatTheGoCommandTreatsSpeciallyIsLeftToIt(t *testing.T) {
	for name, source := range map[string]string{
		"a_windows.go": "package a", "a_test.go": "package a", ".a.go": "package a",
		"ignored.go": "//go:build ignore\n\npackage a", "embeds.go": "package a\n//go:embed x\nvar x string",
		"program.go": "package main", "vendored.go": `package a; import "vendor/golang.org/x/net/idna"`,
	} {
		if _, plain := plainImports(Package{Files: map[string][]byte{name: []byte(source)}}); plain {
			t.Errorf("%s would take the shortcut", name)
		}
	}
}
