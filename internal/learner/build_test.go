package learner

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"testing"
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

func TestMarkingBuildsOfflineAndWithoutSecrets(t *testing.T) {
	env := goEnvironment([]string{"TOKEN=secret", "GOOS=windows", "GOCACHE=/cache", "GOPROXY=direct"}, "/tmp", true)
	// Of two values for a name, a command gets the last.
	offline := slices.Index(env, "GOPROXY=off") > slices.Index(env, "GOPROXY=direct")
	if !offline || slices.Contains(env, "TOKEN=secret") || slices.Contains(env, "GOOS=windows") || !slices.Contains(env, "GOCACHE=/cache") {
		t.Errorf("the environment is %v", env)
	}
}
