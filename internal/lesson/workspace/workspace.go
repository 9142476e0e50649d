// Package workspace is a learner's folder: their files, answers, progress and
// backups. Every write replaces a whole file atomically, under a lock that other
// cplab processes respect.
package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/rundir"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/lesson/course"
)

const (
	// Format is the version of the layout that this cplab writes.
	Format = 1

	// SettingsFile marks a folder as a workspace.
	SettingsFile = "cplab.yaml"
	privateDir   = ".cplab"
)

// ErrNotFound is wrapped by the error for a folder that is in no workspace.
var ErrNotFound = errors.New("no workspace")

// Workspace is an open workspace. It is safe for concurrent use.
type Workspace struct {
	// Dir is its absolute path.
	Dir      string
	Settings Settings

	mu sync.Mutex // a file lock does not exclude this process's own goroutines
}

type notFound struct{ error }

func (notFound) Is(target error) bool { return target == ErrNotFound }

// Open opens the workspace that is exactly dir.
func Open(dir string) (*Workspace, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, fault.Usage.Wrap(err)
	}
	w := &Workspace{Dir: absolute}
	name := filepath.Join(dir, SettingsFile)
	data, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fault.Usage.Wrap(notFound{i18n.Errorf("%s is not a workspace, as it has no %s; create one with: cplab init DIR", dir, SettingsFile)})
	}
	if err != nil {
		return nil, fault.Usage.Wrap(err)
	}
	if err := course.RefuseNewer(dir, data, Format); err != nil {
		return nil, err
	}
	if err := textfile.DecodeYAML(name, data, &w.Settings); err != nil {
		return nil, err
	}
	if w.Settings.Format < 1 {
		return nil, missingFormat(name)
	}
	if cluster := w.Settings.Cluster; cluster != "" && !slices.Contains(Clusters, cluster) {
		return nil, textfile.Errorf(name, 0, "%w", fault.Unknown("cluster", cluster, Clusters))
	}
	return w, nil
}

// Find opens the nearest workspace at or above dir.
func Find(dir string) (*Workspace, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, fault.Usage.Wrap(err)
	}
	for ; ; dir = filepath.Dir(dir) {
		if w, err := Open(dir); !errors.Is(err, ErrNotFound) {
			return w, err
		}
		if dir == filepath.Dir(dir) {
			return nil, fault.Usage.Wrap(notFound{i18n.Errorf("there is no workspace here or above; create one with cplab init DIR, or name one with -C DIR")})
		}
	}
}

// Path returns the absolute path of a slash-separated one in the workspace.
func (w *Workspace) Path(name string) string { return filepath.Join(w.Dir, filepath.FromSlash(name)) }

// locked runs change while no other change to the workspace is under way.
func (w *Workspace) locked(change func() error) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	lock := flock.New(w.Path(privateDir + "/lock"))
	err := os.MkdirAll(w.Path(privateDir), 0o755)
	if err == nil {
		err = lock.Lock()
	}
	// Some shared drives have no locks. One in a local folder still serves this machine.
	if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK) {
		var root string
		if root, err = rundir.Root(); err == nil {
			lock = flock.New(filepath.Join(root, "workspaces.lock"))
			err = lock.Lock()
		}
	}
	if err != nil {
		return writeError(err)
	}
	defer lock.Close()
	return change()
}

func (w *Workspace) write(name string, data []byte) error {
	path := w.Path(name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return writeError(err)
	}
	return writeError(renameio.WriteFile(path, data, 0o644, renameio.WithTempDir(filepath.Dir(path))))
}

func writeError(err error) error {
	if err == nil {
		return nil
	}
	return fault.Environment.Wrap(i18n.Errorf("cannot write to the workspace: %w; check its permissions and the free space", err))
}
