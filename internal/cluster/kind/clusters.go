// Package kind keeps a whole Kubernetes cluster for each chapter, through the kind
// library, and lends it to one lab at a time. It never touches the user's kubeconfig.
package kind

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gofrs/flock"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/rundir"
)

// Clusters creates, lends and deletes clusters. It is safe for concurrent use.
type Clusters struct {
	// Image is the node image. If it is "", a kept cluster is used whatever its
	// image, and a new one has kind's default.
	Image string
	// Prefix begins each cluster's name in place of "cplab", unless it is "".
	Prefix string
	// Fresh is the user's leave to empty or replace a cluster that holds their work.
	Fresh bool

	progress progress

	mu    sync.Mutex
	turns map[string]chan struct{} // by cluster; full while a lab of this process has it
}

// Name is that of a chapter's cluster. The chapter "" stands for a bare cplab up.
func (c *Clusters) Name(chapter string) string {
	switch chapter {
	case "":
		chapter = "free"
	case "free": // a pack's, whose lessons would empty the user's cluster
		chapter = "free-lessons"
	}
	return cmp.Or(c.Prefix, "cplab") + "-" + chapter
}

// Progress says what is taking long, or returns "".
func (c *Clusters) Progress() string { return c.progress.String() }

// Available fails unless there is a container engine that answers.
func Available(ctx context.Context) error {
	_, err := findEngine(ctx)
	return err
}

// Borrow returns a healthy cluster, for the caller alone until its Close. A chapter's
// is empty, and that of a bare cplab up is as it was left. It waits for another borrower
// in this process, and fails if another process has the cluster, since that may be
// someone's whole afternoon.
func (c *Clusters) Borrow(ctx context.Context, chapter string) (_ *Cluster, err error) {
	name := c.Name(chapter)
	release, err := c.lock(ctx, name)
	if err != nil {
		return nil, err
	}
	defer func() {
		if c.progress.set(name, ""); err != nil {
			release()
		}
	}()
	e, err := findEngine(ctx)
	if err != nil {
		return nil, err
	}
	c.progress.set(name, i18n.T("looking for it"))
	existing, err := e.provider().ListNodes(name)
	if err != nil {
		return nil, fault.Environment.Wrap(explained(err))
	}
	var cluster *Cluster
	if len(existing) > 0 && c.holdsWork(chapter) && !c.Fresh {
		if cluster, err = c.resume(ctx, e, chapter, existing[0]); err != nil {
			return nil, fault.Environment.Wrap(err)
		}
		cluster.release = release
		return cluster, nil
	}
	if cluster, err = c.reuseOrCreate(ctx, e, name, existing); err != nil {
		return nil, fault.Environment.Wrap(i18n.Errorf("cannot create the kind cluster %s: %w", name, err))
	}
	cluster.release = release

	c.progress.set(name, i18n.T("emptying it"))
	if err = cluster.setCordon(ctx, true); err == nil {
		err = cluster.empty(ctx)
	}
	if err != nil {
		return nil, fault.Environment.Wrap(i18n.Errorf("cannot empty the kind cluster %s: %w; to start afresh, run: cplab down %s", name, err, name))
	}
	return cluster, c.SetHoldsWork(chapter, false)
}

// Existing lists those of the chapters that have a cluster, healthy or not.
func (c *Clusters) Existing(ctx context.Context, chapters []string) ([]string, error) {
	e, err := findEngine(ctx)
	if err != nil {
		return nil, err
	}
	names, err := e.provider().List()
	existing := slices.DeleteFunc(slices.Clone(chapters), func(chapter string) bool { return !slices.Contains(names, c.Name(chapter)) })
	return existing, fault.Environment.Wrap(explained(err))
}

// Delete deletes a chapter's cluster, unless another process is using it.
func (c *Clusters) Delete(ctx context.Context, chapter string) error {
	name := c.Name(chapter)
	e, err := findEngine(ctx)
	if err != nil {
		return err
	}
	release, err := c.lock(ctx, name)
	if err != nil {
		return err
	}
	defer release()
	c.progress.set(name, i18n.T("deleting it"))
	defer c.progress.set(name, "")
	return fault.Environment.Wrap(remove(e, name))
}

func (c *Clusters) turn(name string) chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.turns == nil {
		c.turns = map[string]chan struct{}{}
	}
	if c.turns[name] == nil {
		c.turns[name] = make(chan struct{}, 1)
	}
	return c.turns[name]
}

func (c *Clusters) lock(ctx context.Context, name string) (release func(), err error) {
	dir, err := lockDir()
	if err != nil {
		return nil, err
	}
	turn := c.turn(name)
	select {
	case turn <- struct{}{}:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	file := flock.New(filepath.Join(dir, name+".lock"))
	locked, err := file.TryLock()
	if err == nil && !locked {
		err = i18n.Errorf("another cplab is using the kind cluster %s; quit that one first", name)
	}
	if err != nil {
		<-turn
		return nil, fault.Environment.Wrap(err)
	}
	return func() {
		_ = file.Close()
		<-turn
	}, nil
}

// lockDir prefers the cache folder, since two terminals may differ in TMPDIR.
func lockDir() (string, error) {
	if cache, err := os.UserCacheDir(); err == nil {
		if dir := filepath.Join(cache, "cplab", "kind"); os.MkdirAll(dir, 0o700) == nil {
			return dir, nil
		}
	}
	return rundir.Root()
}
