package gradescope_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cplab/cplab/internal/base/archive"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// image lays out an autograder whose cplab is a shell script, with a build cache of its own.
func image(t *testing.T, cplab string) (root string, run *exec.Cmd) {
	t.Helper()
	root = t.TempDir()
	for name, content := range map[string]string{
		"cplab":  "#!/bin/sh\n" + cplab,
		"go.env": fmt.Sprintf("export GOCACHE=%q\n", filepath.Join(root, "cache")),
		"go.mod": "module m\n", "a/a.go": "package a\n", "b/b.go": "package b\n",
	} {
		check(t, archive.Save(filepath.Join(root, "source", name), []byte(content)))
	}
	check(t, os.Chmod(filepath.Join(root, "source/cplab"), 0o755))
	run = exec.CommandContext(t.Context(), "bash", "run_autograder")
	run.Env = append(os.Environ(), "AUTOGRADER_ROOT="+root)
	return root, run
}

func TestAnOldImageKeepsItsBuildCache(t *testing.T) {
	root, run := image(t, "go build ./a && echo {}")
	cache := filepath.Join(root, "cache")
	setup := exec.CommandContext(t.Context(), "go", "build", "./...")
	setup.Dir, setup.Env = filepath.Join(root, "source"), append(os.Environ(), "GOCACHE="+cache)
	check(t, setup.Run())

	built := time.Now().AddDate(0, 0, -10)
	before, _ := filepath.Glob(cache + "/*/*")
	for _, name := range before {
		check(t, os.Chtimes(name, built, built))
	}
	check(t, os.WriteFile(filepath.Join(cache, "trim.txt"), fmt.Append(nil, built.Unix()), 0o644))

	if output, err := run.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	after, _ := filepath.Glob(cache + "/*/*")
	if len(before) == 0 || slices.ContainsFunc(before, func(name string) bool { return !slices.Contains(after, name) }) {
		t.Errorf("the first build left %d of the cache's %d entries", len(after), len(before))
	}
}

func TestResultsThatAreNotMarkedAreKeptWithTheExitCode(t *testing.T) {
	root, run := image(t, "echo the cause; exit 3")
	_ = run.Run()
	results, err := os.ReadFile(filepath.Join(root, "results/results.json"))
	if code := run.ProcessState.ExitCode(); code != 3 || !strings.Contains(string(results), "the cause") {
		t.Errorf("exit code %d, with results %q (%v)", code, results, err)
	}
}
