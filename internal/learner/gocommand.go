package learner

import (
	"cmp"
	"context"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/cplab/cplab/internal/fault"
	"github.com/cplab/cplab/internal/i18n"
)

// longestSilence ends a build that has stopped making progress. A limit on the whole
// build could not tell a first build on a slow machine from one that never ends.
const longestSilence = 5 * time.Minute

// goVariables are all that the go command gets of the user's environment: where its
// caches and settings are, and how to reach modules.
var goVariables = []string{
	"PATH", "HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "TMPDIR",
	"GOROOT", "GOPATH", "GOCACHE", "GOMODCACHE", "GOENV", "GOTOOLCHAIN", "GOMAXPROCS", "GOGC", "GOMEMLIMIT",
	"GOPROXY", "GOSUMDB", "GONOSUMDB", "GONOPROXY", "GOPRIVATE", "GOINSECURE", "GOAUTH", "NETRC",
	"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "SSL_CERT_FILE", "SSL_CERT_DIR",
}

func goEnvironment(inherited []string, temp string, offline bool) []string {
	env := slices.DeleteFunc(slices.Clone(inherited), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return !slices.Contains(goVariables, strings.ToUpper(name))
	})
	env = append(env, "GOWORK=off", "CGO_ENABLED=0", "GOFLAGS=-mod=readonly -buildvcs=false", "GO111MODULE=on", "GOTMPDIR="+temp)
	if offline {
		env = append(env, "GOPROXY=off", "GONOPROXY=none")
	}
	return env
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

// run runs the go command or one of its tools in the job's module. If stdout is nil,
// what it prints there is read as its stderr is.
func (j job) run(parent context.Context, stdout io.Writer, command ...string) error {
	ctx, stall := context.WithCancel(parent)
	defer stall()
	log := &buildLog{builder: j.builder, silence: time.AfterFunc(longestSilence, stall)}
	defer log.silence.Stop()
	defer log.end()

	build := exec.CommandContext(ctx, command[0], command[1:]...)
	build.Dir = j.moduleDir()
	build.Env = goEnvironment(slices.Concat(j.settings, os.Environ()), j.tree, j.offline)
	build.Stdout, build.Stderr = cmp.Or(stdout, io.Writer(log)), log
	j.processes.admit(build)

	switch err := build.Run(); {
	case err == nil:
		return nil
	case parent.Err() != nil:
		return context.Cause(parent)
	case ctx.Err() != nil:
		return &buildFailure{cause: err, stalled: true, output: i18n.T("the build made no progress for %s", longestSilence)}
	case strings.Contains(log.problems.String(), syscall.ENOSPC.Error()+"\n"):
		return fault.Environment.Wrap(i18n.Errorf("the disk is full; free some space, and try again:\n%s", log.problems.String()))
	default:
		return &buildFailure{cause: err, output: log.problems.String()}
	}
}
