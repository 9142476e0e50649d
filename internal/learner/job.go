package learner

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"

	"github.com/cplab/cplab/internal/fault"
	"github.com/cplab/cplab/internal/i18n"
)

// job is one build, in a tree of its own.
type job struct {
	builder      *Builder
	tree, target string
	offline      bool
	processes    group
	settings     []string // of the environment, unless the user's has them
}

func (j job) moduleDir() string { return filepath.Join(j.tree, "module") }

// build compiles packages into the target, by the shortcut if it can.
func (j job) build(ctx context.Context, packages []Package) error {
	if _, err := exec.LookPath("go"); err != nil {
		return fault.Environment.Wrap(i18n.Errorf("checking edited code needs Go, and there is no go command on PATH; install it from https://go.dev/dl"))
	}
	module, err := ModuleFiles(j.builder.module)
	if err == nil {
		err = writeFiles(j.moduleDir(), programFiles(packages))
	}
	if err == nil {
		j.processes, err = startGroup()
	}
	if err != nil {
		return unprepared(err)
	}
	defer j.processes.end()

	code := packages[0]
	imports, plain := plainImports(code)
	plain = plain && len(packages) == 1
	known := readLibraries(basisOf(module))
	if plain && known.hold(imports) {
		err := j.link(ctx, code, known)
		if failure, failed := errors.AsType[*buildFailure](err); err == nil || failed && failure.stalled {
			return err
		}
		// If go build succeeds where this failed, the record was at fault.
		known = libraries{Basis: known.Basis}
	}

	if err := writeFiles(j.moduleDir(), module); err != nil {
		return unprepared(err)
	}
	// The compiler flags are the Makefile's, so that both share one build cache.
	err = j.run(ctx, nil, "go", "build", "-v", "-trimpath", "-ldflags=-s -w", "-o", j.target, ".")
	if err == nil && plain {
		_ = j.learn(ctx, code, known) // without it, the next build is only slower
	}
	return err
}

func unprepared(err error) error {
	return fault.Environment.Wrap(fmt.Errorf("prepare the build: %w", err))
}
