// Package rundir hands out the private folders in which a running lab keeps its
// sockets, credentials and data.
package rundir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/gofrs/flock"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
)

// longestRoot leaves room for a folder and a socket within the 104 bytes that a
// socket's path may have.
const longestRoot = 68

// ErrTaken is returned by Claim for a folder that a live process holds.
var ErrTaken = errors.New("the folder is in use")

// Dir is a folder that only this user can enter, and that this process holds.
type Dir struct {
	Path string
	lock *flock.Flock
}

// Root returns the folder that holds all of this user's Dirs.
func Root() (string, error) {
	name := fmt.Sprintf("cplab-%d", os.Getuid())
	root, err := filepath.Abs(filepath.Join(os.TempDir(), name))
	if err != nil || len(root) > longestRoot {
		root = filepath.Join("/tmp", name)
	}
	if err := os.Mkdir(root, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return "", fault.Environment.Wrap(err)
	}
	// Anyone can create this name first, and so read a token or plant a socket.
	info, err := os.Lstat(root)
	if err != nil {
		return "", fault.Environment.Wrap(err)
	}
	if owner, ok := info.Sys().(*syscall.Stat_t); !ok || int(owner.Uid) != os.Getuid() || !info.IsDir() || info.Mode().Perm() != 0o700 {
		return "", fault.Environment.Wrap(i18n.Errorf("%s is not a folder that is yours alone; remove it, or set TMPDIR to another place", root))
	}
	return root, nil
}

// Claim creates the folder with the given name, or a new one if name is "". It
// first clears away the folders of processes that died without doing so.
func Claim(name string) (*Dir, error) {
	root, err := Root()
	if err != nil {
		return nil, err
	}
	// Without this, one process could sweep a folder that another has made and not yet locked.
	turn := flock.New(filepath.Join(root, "lock"))
	if err := turn.Lock(); err != nil {
		return nil, fault.Environment.Wrap(err)
	}
	defer turn.Close()
	sweep(root)

	path := filepath.Join(root, name)
	if name == "" {
		path, err = os.MkdirTemp(root, "tmp")
	} else if err = os.Mkdir(path, 0o700); errors.Is(err, fs.ErrExist) {
		return nil, ErrTaken
	}
	if err != nil {
		return nil, fault.Environment.Wrap(err)
	}
	dir := &Dir{Path: path, lock: lockOf(path)}
	return dir, fault.Environment.Wrap(dir.lock.Lock())
}

// Release deletes the folder. What it fails to delete, the next Claim sweeps.
func (d *Dir) Release() {
	_ = os.RemoveAll(d.Path)
	_ = d.lock.Close()
}

func lockOf(dir string) *flock.Flock { return flock.New(filepath.Join(dir, "lock")) }

func sweep(root string) {
	entries, _ := os.ReadDir(root)
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		dir := &Dir{Path: filepath.Join(root, entry.Name())}
		dir.lock = lockOf(dir.Path)
		// The kernel drops a lock when its holder dies, however it dies.
		if abandoned, _ := dir.lock.TryLock(); abandoned {
			dir.Release()
		}
	}
}
