package learner

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/cplab/cplab/internal/fault"
	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/rundir"
)

const modulePath = "github.com/cplab/cplab"

// Package is an exercise's Go code.
type Package struct {
	// Dir is its path in a workspace, such as exercises/xds/unchanged-version.
	Dir   string
	Files map[string][]byte
}

func (p Package) digest() string {
	hash := sha256.New()
	fmt.Fprintln(hash, p.Dir)
	for _, name := range slices.Sorted(maps.Keys(p.Files)) {
		fmt.Fprintf(hash, "%q %d %s", name, len(p.Files[name]), p.Files[name])
	}
	return fmt.Sprintf("p%x", hash.Sum(nil)[:12])
}

// Builder compiles exercises in a tree of its own, against a pristine lab/ and
// go.mod, so that nothing else in a workspace can affect a verdict. It is safe
// for concurrent use, and runs one build at a time.
type Builder struct {
	module fs.FS
	turn   chan struct{} // held during a build, and guards the fields below
	dir    *rundir.Dir
	built  map[string]Executable // by the package's digest
	recent []string              // the executables on disk, oldest first

	mu       sync.Mutex
	progress Progress
}

// keptExecutables bounds the disk used by a long sitting of saves.
const keptExecutables = 4

// NewBuilder returns a Builder for the module that holds go.mod, go.sum and lab/.
func NewBuilder(module fs.FS) *Builder {
	return &Builder{module: module, turn: make(chan struct{}, 1), built: map[string]Executable{}}
}

// Close deletes what the Builder has built.
func (b *Builder) Close() {
	b.turn <- struct{}{}
	defer func() { <-b.turn }()
	if b.dir != nil {
		b.dir.Release()
		b.dir = nil
	}
}

// Build compiles code. Code that is at fault gives a *CompileError. starter is
// code that is known to compile, which tells a broken machine from a broken import.
func (b *Builder) Build(ctx context.Context, code, starter Package) (Executable, error) {
	executable, output, err := b.build(ctx, code)
	if err == nil || output == "" {
		return executable, err
	}
	if !strings.Contains(output, "# "+path.Join(modulePath, code.Dir)+"\n") {
		if _, _, err := b.build(ctx, starter); err != nil {
			return Executable{}, err
		}
	}
	return Executable{}, newCompileError(output)
}

// Prebuild compiles packages into one executable, which is much faster than
// linking each. A later Build of any of them returns at once. They share a
// process's init functions, so they must all be trusted.
func (b *Builder) Prebuild(ctx context.Context, packages ...Package) error {
	_, _, err := b.build(ctx, packages...)
	return err
}

// build returns the first package's executable. If the go command ran and
// failed, it also returns that command's output.
func (b *Builder) build(ctx context.Context, packages ...Package) (Executable, string, error) {
	select {
	case b.turn <- struct{}{}:
		defer func() { <-b.turn }()
	case <-ctx.Done():
		return Executable{}, "", context.Cause(ctx)
	}
	name := packages[0].digest()
	if executable, ok := b.built[name]; ok && len(packages) == 1 {
		return executable, "", nil
	}
	tree, err := b.writeTree(packages)
	if err != nil {
		return Executable{}, "", fault.Environment.Wrap(fmt.Errorf("prepare the build: %w", err))
	}
	target := filepath.Join(b.dir.Path, name)
	if output, err := b.runGo(ctx, tree, target); err != nil {
		return Executable{}, output, err
	}
	for _, p := range packages {
		b.built[p.digest()] = Executable{Path: target, Program: p.digest(), Origin: OriginYours}
	}
	if len(packages) == 1 {
		b.keep(name)
	}
	return b.built[name], "", nil
}

func (b *Builder) keep(name string) {
	if b.recent = append(b.recent, name); len(b.recent) > keptExecutables {
		_ = os.Remove(b.built[b.recent[0]].Path)
		delete(b.built, b.recent[0])
		b.recent = b.recent[1:]
	}
}

func (b *Builder) runGo(ctx context.Context, tree, target string) (output string, err error) {
	if _, err := exec.LookPath("go"); err != nil {
		return "", fault.Environment.Wrap(i18n.Errorf("checking edited code needs Go, and there is no go command on PATH; install it from https://go.dev/dl"))
	}
	// The compiler flags are the Makefile's, so that both share one build cache.
	build := exec.CommandContext(ctx, "go", "build", "-v", "-trimpath", "-ldflags=-s -w", "-o", target, ".")
	build.Dir = tree
	build.Env = append(os.Environ(), "GOWORK=off", "CGO_ENABLED=0", "GOFLAGS=-mod=readonly -buildvcs=false",
		"GO111MODULE=on", "GOOS=", "GOARCH=", "GOTMPDIR="+b.dir.Path)
	build.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	build.Cancel = func() error { return syscall.Kill(-build.Process.Pid, syscall.SIGKILL) }

	log := &buildLog{builder: b}
	build.Stdout, build.Stderr = log, log
	defer b.setProgress(func(p *Progress) { *p = Progress{} })

	if err := build.Run(); ctx.Err() != nil {
		return "", context.Cause(ctx)
	} else if err != nil {
		output = log.problems.String()
		return output, fault.Environment.Wrap(i18n.Errorf("go build fails even on the starter (%w); check Go's version, the disk, and access to modules (go env GOPROXY):\n%s", err, output))
	}
	return "", nil
}

func (b *Builder) writeTree(packages []Package) (string, error) {
	if b.dir == nil {
		dir, err := rundir.Claim("")
		if err != nil {
			return "", err
		}
		if err := writeModule(filepath.Join(dir.Path, "tree"), b.module); err != nil {
			dir.Release()
			return "", err
		}
		b.dir = dir
	}
	tree := filepath.Join(b.dir.Path, "tree")
	if err := os.RemoveAll(filepath.Join(tree, "exercises")); err != nil {
		return "", err
	}
	var imports, cases bytes.Buffer
	for _, p := range packages {
		dir := p.Dir
		if len(packages) > 1 {
			dir = path.Join(dir, p.digest())
		}
		for name, content := range p.Files {
			if err := writeFile(filepath.Join(tree, dir, name), content); err != nil {
				return "", err
			}
		}
		fmt.Fprintf(&imports, "import %s %q\n", p.digest(), path.Join(modulePath, dir))
		fmt.Fprintf(&cases, "case %q: host.Run(%[1]s.Program())\n", p.digest())
	}
	main := fmt.Sprintf("package main\nimport \"os\"\nimport %q\n%sfunc main() {\nswitch os.Getenv(%q) {\n%s}\n}\n",
		modulePath+"/lab/host", &imports, programVariable, &cases)
	return tree, writeFile(filepath.Join(tree, "main.go"), []byte(main))
}
