package kind

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kind/pkg/cluster/nodes"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
)

// SetHoldsWork notes whether a chapter's cluster holds the user's work, and so may not be
// emptied or replaced unasked. The caller has borrowed the cluster.
func (c *Clusters) SetHoldsWork(chapter string, holds bool) error {
	note, err := c.workNote(chapter)
	if err == nil && holds {
		err = os.WriteFile(note, nil, 0o600)
	} else if err == nil {
		if err = os.Remove(note); errors.Is(err, fs.ErrNotExist) {
			return nil
		}
	}
	return fault.Environment.Wrap(err)
}

// workNote is not on the node, where it could not be read once the cluster is broken.
func (c *Clusters) workNote(chapter string) (string, error) {
	dir, err := lockDir()
	return filepath.Join(dir, c.Name(chapter)+".work"), err
}

// holdsWork is always true of the cluster of a bare cplab up, which has nothing else.
func (c *Clusters) holdsWork(chapter string) bool {
	note, err := c.workNote(chapter)
	if err == nil {
		_, err = os.Stat(note)
	}
	return chapter == "" || !errors.Is(err, fs.ErrNotExist)
}

// Spare lists those of the chapters whose cluster exists, and holds none of the user's work.
func (c *Clusters) Spare(ctx context.Context, chapters []string) ([]string, error) {
	existing, err := c.Existing(ctx, chapters)
	return slices.DeleteFunc(existing, c.holdsWork), err
}

// resume returns a cluster that holds the user's work as it is, or says how to give that up.
func (c *Clusters) resume(ctx context.Context, e engine, chapter string, node nodes.Node) (*Cluster, error) {
	name := c.Name(chapter)
	if chapter != "" {
		return nil, i18n.Errorf("this lab needs the kind cluster %[1]s empty, but it holds what you did in cplab up %[2]s\nTo save that first, read it with: %[3]s exec %[4]s kubectl get ...\nTo give it up, run cplab up %[2]s --fresh, or: cplab down %[1]s", name, chapter, e, node)
	}
	kept, err := c.reuse(ctx, e, name, node, (*Cluster).serving)
	if err != nil {
		return nil, i18n.Errorf("cannot use the kind cluster %s: %w\nIt is left as it was. To replace it, and lose what it holds, run: cplab up --fresh", name, err)
	}
	return kept, nil
}
