package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cplab/cplab/internal/base/fault"
)

func TestAnExecutableInUseIsKept(t *testing.T) {
	b, dir := NewBuilder(nil), t.TempDir()
	finished, finish := context.WithCancel(t.Context())
	finish()
	inUse, idle := Package{Dir: "in-use"}, Package{Dir: "idle"}
	b.keep(t.Context(), filepath.Join(dir, "in-use"), []Package{inUse})
	b.keep(finished, filepath.Join(dir, "idle"), []Package{idle})
	for i := range 2 * keptExecutables {
		b.keep(finished, filepath.Join(dir, fmt.Sprint(i)), []Package{{Dir: fmt.Sprint(i)}})
	}
	_, keptInUse := b.lookUp(finished, inUse)
	if _, keptIdle := b.lookUp(finished, idle); !keptInUse || keptIdle || len(b.built) != keptExecutables {
		t.Errorf("it keeps %v", b.built)
	}
}

func TestTheGoCommandsEnvironment(t *testing.T) {
	kept := []string{"GOCACHE=/cache", "ASDF_DATA_DIR=/asdf", "MISE_GO_VERSION=1.26", "GOENV_ROOT=/goenv", "XDG_DATA_HOME=/data", "https_proxy=p"}
	dropped := []string{"GOOS=windows", "GOEXPERIMENT=x", "CGO_CFLAGS=-x", "GOFLAGS=-race", "GOPROXY=direct", "TMPDIR=relative"}
	for _, entry := range slices.Concat(kept, dropped) {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, value)
	}
	env := GoCommand(t.Context(), "/module", []string{"GOPROXY=off"}, "build").Environ()
	for _, entry := range slices.Concat(kept, dropped) {
		if got, want := slices.Contains(env, entry), slices.Contains(kept, entry); got != want {
			t.Errorf("has %s: %v, want %v", entry, got, want)
		}
	}
}

// The go command is a script here, which fails as the real one does when the machine fails it.
func TestWhoseFaultABuildIs(t *testing.T) {
	const heading = "# " + modulePath + "/exercises/a/b\n"
	for output, machines := range map[string]bool{
		heading + "b.go:3:1: undefined: x":                                    false,
		heading + "b.go:3:1: cannot use \"signal: killed\" as int value":      false,
		heading + "a/b: /go/compile: signal: killed":                          true,
		heading + "fatal error: runtime: out of memory":                       true,
		heading + "compile: writing output: write x: disk quota exceeded":     true,
		heading + "a/b: fork/exec /go/compile: cannot allocate memory":        true,
		heading + "a/b: fork/exec /go/link: resource temporarily unavailable": true,
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "go"), []byte("#!/bin/sh\necho \"$OUTPUT\" >&2; exit 1"), 0o700); err != nil {
			t.Fatal(err)
		}
		t.Setenv("PATH", dir)
		t.Setenv("OUTPUT", output)
		b := NewBuilder(fstest.MapFS{"go.mod": {}, "go.sum": {}, "lab/doc.go": {}})
		_, err := b.Build(t.Context(), Package{Dir: "exercises/a/b"}, Package{Dir: "exercises/a/b"})
		b.Close()
		if _, broken := errors.AsType[*CompileError](err); broken == machines || (fault.KindOf(err) == fault.Environment) != machines {
			t.Errorf("%q gave %v", output, err)
		}
	}
}
