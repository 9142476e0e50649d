// Package modules puts the Go modules that exercises import into Go's module cache,
// from the network or from an archive. The go command does the fetching, so nothing
// enters the cache that does not match the course's go.sum.
package modules

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/rundir"
)

// Course is a scratch copy of the course's Go module, for the go command to work in.
type Course struct{ scratch *rundir.Dir }

// Unpack copies tree, which has a go.mod at its root. The caller must Close the result.
func Unpack(tree fs.FS) (*Course, error) {
	scratch, err := rundir.Claim("")
	if err != nil {
		return nil, err
	}
	c := &Course{scratch}
	if err := os.CopyFS(c.path("course"), tree); err != nil {
		c.Close()
		return nil, fault.Environment.Wrap(err)
	}
	return c, nil
}

// Close deletes the copy.
func (c *Course) Close() { c.scratch.Release() }

func (c *Course) path(name string) string { return filepath.Join(c.scratch.Path, name) }

// Download fetches what the module cache lacks, as the user's Go is set up to.
func (c *Course) Download(ctx context.Context) error {
	if err := requireGo(); err != nil {
		return err
	}
	if err := c.fetch(ctx); err != nil {
		return fault.Environment.Wrap(i18n.Errorf("cannot fetch the modules:\n%w\nRun cplab doctor, or install them from an archive: cplab modules %s", err, ArchiveName))
	}
	return nil
}

// Cached returns an error unless every exercise builds with no network.
func (c *Course) Cached(ctx context.Context) error { return c.loadPackages(ctx, offline...) }

// GoVersion returns the version of the Go that would build an exercise with no network.
// It is newer than the go command's own if that has fetched a toolchain.
func (c *Course) GoVersion(ctx context.Context) (string, error) {
	return Go(ctx, c.path("course"), offline, "env", "GOVERSION")
}

// Reach asks for one module's description, as the user's Go is set up to. It uses an
// empty cache, since the user's own could answer in the network's place.
func (c *Course) Reach(ctx context.Context) error {
	goMod, err := os.ReadFile(c.path("course/go.mod"))
	if err != nil {
		return err
	}
	parsed, err := modfile.ParseLax("go.mod", goMod, nil)
	if err != nil || len(parsed.Require) == 0 {
		return err
	}
	// Outside the course's module, an older Go does not stop to fetch a toolchain.
	env := []string{"GOMODCACHE=" + c.path("probe"), "GOFLAGS=-modcacherw", "GOSUMDB=off", "GOTOOLCHAIN=local"}
	_, err = Go(ctx, c.scratch.Path, env, "list", "-m", parsed.Require[0].Mod.String())
	return err
}

// fetch gets the modules that hold imported packages, and the go.mod of every other.
// Editors read those, and so does go build before it can say that an import is misspelt.
func (c *Course) fetch(ctx context.Context, env ...string) error {
	if err := c.loadPackages(ctx, env...); err != nil {
		return err
	}
	_, err := Go(ctx, c.path("course"), env, "mod", "graph")
	return err
}

func (c *Course) loadPackages(ctx context.Context, env ...string) error {
	_, err := Go(ctx, c.path("course"), env, "list", "-deps", "./...")
	return err
}
