package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/process"
)

// longestSilence ends a build that has stopped making progress. A limit on the whole
// build could not tell a first build on a slow machine from one that never ends.
const longestSilence = 5 * time.Minute

// goSetting matches the go command's own variables. Those could change what is built.
var goSetting = regexp.MustCompile(`^(GO[A-Z0-9]+|GO_EXTLINK_ENABLED|CGO_\w+)$`)

// harmlessSettings say only where Go and its caches are, and how to reach modules.
var harmlessSettings = []string{
	"GOROOT", "GOPATH", "GOCACHE", "GOCACHEPROG", "GOMODCACHE", "GOENV", "GOTOOLCHAIN", "GOMAXPROCS", "GOGC", "GOMEMLIMIT",
	"GOPROXY", "GOSUMDB", "GONOSUMDB", "GONOPROXY", "GOPRIVATE", "GOINSECURE", "GOAUTH",
}

// GoCommand returns the go command as a check runs it, working in dir unless that is "",
// with settings added to its environment.
//
// It starts in the user's folder and keeps the rest of their environment, since a version
// manager's go chooses the real one by both. A build runs none of the code that it builds.
func GoCommand(ctx context.Context, dir string, settings []string, args ...string) *exec.Cmd {
	if dir != "" {
		args = append([]string{"-C", dir}, args...)
	}
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return goSetting.MatchString(name) && !slices.Contains(harmlessSettings, name)
	})
	temp, _ := filepath.Abs(os.TempDir())
	cmd.Env = append(cmd.Env, "GOWORK=off", "CGO_ENABLED=0", "GOFLAGS=-mod=readonly -buildvcs=false", "GO111MODULE=on", "TMPDIR="+temp)
	cmd.Env = append(cmd.Env, settings...)
	return cmd
}

// buildFailure is a go command that ran and failed, through whoever's fault.
type buildFailure struct {
	cause   error
	output  string
	stalled bool
}

func (f *buildFailure) Error() string { return f.cause.Error() }

func (f *buildFailure) lacksModule() bool {
	return strings.Contains(f.output, "module lookup disabled by GOPROXY=off") || strings.Contains(f.output, "toolchain not available")
}

// What the go command prints when the machine fails one of its tools. The compiler's
// complaints about code never end so, or begin so.
var (
	diskFull    = regexp.MustCompile(`(?m): (no space left on device|dis[ck] quota exceeded|file too large)$`)
	toolKilled  = regexp.MustCompile(`(?m): signal: (killed|terminated)$`)
	toolStarved = regexp.MustCompile(`(?m): (cannot allocate memory|resource temporarily unavailable|too many open files)$|^(fatal error: .*memory|runtime: failed to create new OS thread)`)
)

// goBuild compiles packages into target, in a tree that it fills.
func (b *Builder) goBuild(parent context.Context, tree, target string, packages []Package, offline bool, librariesReady func()) error {
	if _, err := exec.LookPath("go"); err != nil {
		return fault.Environment.Wrap(i18n.Errorf("checking edited code needs Go, and there is no go command on PATH; install it from https://go.dev/dl"))
	}
	dir := filepath.Join(tree, "module")
	program, mainDir := programFiles(packages)
	module, err := ModuleFiles(b.module)
	if err == nil {
		err = errors.Join(writeFiles(dir, module), writeFiles(dir, program))
	}
	if err != nil {
		return unprepared(err)
	}

	ctx, stall := context.WithCancel(parent)
	defer stall()
	log := &buildLog{builder: b, main: path.Join(modulePath, mainDir), silence: time.AfterFunc(longestSilence, stall), librariesReady: librariesReady}
	defer log.silence.Stop()
	defer log.end()

	settings := []string{"GOTMPDIR=" + tree}
	if offline {
		settings = append(settings, "GOPROXY=off", "GONOPROXY=none")
	}
	// The compiler flags are the Makefile's, so that both share one build cache.
	args := []string{"build", "-v"}
	if packages[0].Tests {
		args = []string{"test", "-c", "-vet=off"}
	}
	args = append(args, "-trimpath", "-ldflags=-s -w", "-o", target, "./"+mainDir)
	build, err := process.Start(GoCommand(ctx, dir, settings, args...), process.Options{Printed: log.add})
	if err != nil {
		return cmp.Or(context.Cause(parent), unprepared(err))
	}
	ended, err := build.Wait()
	switch output := log.problems.String(); {
	case err == nil:
		return nil
	case parent.Err() != nil:
		return context.Cause(parent)
	case ctx.Err() != nil:
		return &buildFailure{cause: err, stalled: true, output: i18n.T("the build made no progress for %s", longestSilence)}
	case diskFull.MatchString(output):
		return fault.Environment.Wrap(i18n.Errorf("the disk is full; free some space, and try again:\n%s", output))
	case toolKilled.MatchString(output) || process.KilledFromOutside(ended):
		return killedError(i18n.T("the compiler"))
	case toolStarved.MatchString(output):
		return fault.Environment.Wrap(i18n.Errorf("the build ran out of memory, processes or open files (%s); free some, or raise the limit that ulimit -a shows", strings.TrimPrefix(toolStarved.FindString(output), ": ")))
	default:
		return &buildFailure{cause: err, output: output}
	}
}

func unprepared(err error) error {
	return fault.Environment.Wrap(fmt.Errorf("prepare the build: %w", err))
}
