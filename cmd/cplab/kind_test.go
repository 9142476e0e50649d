package main_test

import (
	"cmp"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var onKind = flag.Bool("kind", false, "run the tests that create kind clusters")

// TestOnKind follows a real cluster from its creation to cplab down. It needs docker and kubectl.
func TestOnKind(t *testing.T) {
	if !*onKind {
		t.Skip("make test-kind runs it")
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/kind",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			temp, remove, err := shortTempDir()
			env.Defer(remove)
			env.Vars = append(env.Vars, environment...)
			env.Setenv("TMPDIR", temp)
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("CPLAB_KIND_PREFIX", "cplabtest") // the contributor's own clusters are out of reach
			env.Setenv("DOCKER_CONFIG", cmp.Or(os.Getenv("DOCKER_CONFIG"), filepath.Join(os.Getenv("HOME"), ".docker")))
			for _, name := range []string{"DOCKER_HOST", "DOCKER_CONTEXT", "DOCKER_CERT_PATH", "DOCKER_TLS_VERIFY", "CPLAB_NODE_IMAGE"} {
				env.Setenv(name, os.Getenv(name))
			}
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "await": await, "capture": capture},
	})
}
