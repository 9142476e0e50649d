package runner

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/rundir"
)

const modulePath = "github.com/cplab/cplab"

// Package is an exercise's Go code.
type Package struct {
	// Dir is its path in a workspace, such as exercises/xds/unchanged-version.
	Dir   string
	Files map[string][]byte
	// Main marks a whole program, which has no host. With Tests, its tests are built in its place.
	Main, Tests bool
}

func (p Package) digest() string {
	hash := sha256.New()
	fmt.Fprintln(hash, p.Dir, p.Tests)
	for _, name := range slices.Sorted(maps.Keys(p.Files)) {
		fmt.Fprintf(hash, "%q %d %s", name, len(p.Files[name]), p.Files[name])
	}
	return fmt.Sprintf("p%x", hash.Sum(nil)[:12])
}

// Builder compiles exercises. Each build has a new tree that holds a pristine lab/
// and go.mod, one exercise's Go files, and nothing else: no other file can affect a
// verdict, or be imported or embedded. It is safe for concurrent use.
type Builder struct {
	// Offline keeps the code that Build is given from causing any download. Set it
	// before the first build.
	Offline bool

	module fs.FS
	// cold is held by a lesson's first build until its libraries are compiled, so that
	// parallel builds do not each compile the same ones.
	cold     chan struct{}
	building sync.RWMutex // read-locked by each build, for Close

	mu       sync.Mutex
	dir      *rundir.Dir
	warm     map[string]bool       // by the package's Dir
	built    map[string]Executable // by the package's digest
	recent   []*lease              // the executables that may be deleted, oldest first
	progress Progress
}

// lease keeps an executable on disk while any of its users may start it again.
type lease struct {
	digest, path string
	users        []context.Context
}

// keptExecutables bounds the disk used by executables that are no longer in use.
const keptExecutables = 4

// NewBuilder returns a Builder for the module that holds go.mod, go.sum and lab/.
func NewBuilder(module fs.FS) *Builder {
	return &Builder{module: module, cold: make(chan struct{}, 1), warm: map[string]bool{}, built: map[string]Executable{}}
}

// Close deletes what the Builder has built.
func (b *Builder) Close() {
	b.building.Lock()
	defer b.building.Unlock()
	if b.dir != nil {
		b.dir.Release()
		b.dir = nil
	}
}

// Build compiles code into an executable that lasts at least as long as ctx. Code
// that is at fault gives a *CompileError. starter is code that is known to compile,
// which tells a broken machine from a broken import.
func (b *Builder) Build(ctx context.Context, code, starter Package) (Executable, error) {
	executable, err := b.build(ctx, b.Offline, code)
	failure, failed := errors.AsType[*buildFailure](err)
	if !failed {
		return executable, err
	}
	if strings.Contains(failure.output, "# "+path.Join(modulePath, code.Dir)+"\n") {
		return Executable{}, newCompileError(failure.output)
	}
	if err := b.Prebuild(ctx, starter); err != nil {
		return Executable{}, err
	}
	// The starter has now fetched and compiled all that the lesson itself needs.
	if failure.stalled || failure.lacksModule() {
		executable, err = b.build(ctx, b.Offline, code)
		if failure, failed = errors.AsType[*buildFailure](err); !failed {
			return executable, err
		}
	}
	if failure.lacksModule() {
		return Executable{}, fault.Environment.Wrap(i18n.Errorf("the code needs a module that this machine lacks; run go mod download in any workspace, and try again:\n%s", failure.output))
	}
	return Executable{}, newCompileError(failure.output)
}

// Prebuild compiles packages into one executable, which is much faster than
// linking each. A later Build of any of them returns at once. They share a
// process's init functions and may download modules, so they must all be trusted.
// Whole programs can be linked only with others of their lesson, and with no Tests.
func (b *Builder) Prebuild(ctx context.Context, packages ...Package) error {
	// Answers that differ only in their YAML have one package.
	var unique []Package
	seen := map[string]bool{}
	for _, code := range packages {
		if digest := code.digest(); !seen[digest] {
			seen[digest], unique = true, append(unique, code)
		}
	}
	_, err := b.build(ctx, false, unique...)
	if failure, failed := errors.AsType[*buildFailure](err); failed {
		return fault.Environment.Wrap(i18n.Errorf("go build fails even on the starter (%w); check Go's version, the disk, and access to modules (go env GOPROXY), as cplab doctor does:\n%s", failure.cause, failure.output))
	}
	return err
}

// build returns the first package's executable.
func (b *Builder) build(ctx context.Context, offline bool, packages ...Package) (Executable, error) {
	b.building.RLock()
	defer b.building.RUnlock()
	first := packages[0]
	if executable, ok := b.lookUp(ctx, first); ok && len(packages) == 1 {
		return executable, nil
	}
	release, err := b.awaitTurn(ctx, first)
	if err != nil {
		return Executable{}, err
	}
	defer release()
	if executable, ok := b.lookUp(ctx, first); ok && len(packages) == 1 {
		return executable, nil
	}

	tree, err := b.newTree()
	if err != nil {
		return Executable{}, unprepared(err)
	}
	defer os.RemoveAll(tree)
	target := tree + "-" + first.digest()
	if err := b.goBuild(ctx, tree, target, packages, offline, release); err != nil {
		return Executable{}, err
	}
	return b.keep(ctx, target, packages), nil
}

// isWarm reports whether the libraries that code needs have been compiled before.
func (b *Builder) isWarm(code Package) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.warm[code.Dir]
}

// awaitTurn returns at once if code is warm. release may be called more than once.
func (b *Builder) awaitTurn(ctx context.Context, code Package) (release func(), err error) {
	if !b.isWarm(code) {
		select {
		case b.cold <- struct{}{}:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
		if !b.isWarm(code) {
			return sync.OnceFunc(func() { <-b.cold }), nil
		}
		<-b.cold
	}
	return func() {}, nil
}

func (b *Builder) newTree() (tree string, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.dir == nil {
		if b.dir, err = rundir.Claim(""); err != nil {
			return "", err
		}
	}
	return os.MkdirTemp(b.dir.Path, "build")
}

func (b *Builder) lookUp(user context.Context, code Package) (Executable, bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	executable, ok := b.built[code.digest()]
	for _, l := range b.recent {
		if l.path == executable.Path {
			l.users = append(slices.DeleteFunc(l.users, ended), user)
		}
	}
	return executable, ok
}

func (b *Builder) keep(user context.Context, target string, packages []Package) Executable {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, p := range packages {
		b.warm[p.Dir] = true
		b.built[p.digest()] = Executable{Path: target, Program: p.digest(), Origin: OriginYours, Confined: true}
	}
	digest := packages[0].digest()
	executable := b.built[digest]
	if len(packages) > 1 {
		return executable
	}
	surplus := len(b.recent) + 1 - keptExecutables
	b.recent = slices.DeleteFunc(b.recent, func(l *lease) bool {
		if l.users = slices.DeleteFunc(l.users, ended); surplus <= 0 || len(l.users) > 0 {
			return false
		}
		surplus--
		_ = os.Remove(l.path)
		if b.built[l.digest].Path == l.path {
			delete(b.built, l.digest)
		}
		return true
	})
	b.recent = append(b.recent, &lease{digest: digest, path: target, users: []context.Context{user}})
	return executable
}

func ended(ctx context.Context) bool { return ctx.Err() != nil }
