package doctor

import (
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/rundir"
)

const (
	// leastSpace holds a lab's etcd and a few built exercises.
	leastSpace = 300 << 20
	// ampleSpace holds the modules and the first build as well.
	ampleSpace = 1 << 30
)

// place is a folder that a check writes to, and the variable that moves it.
type place struct{ dir, variable string }

// FreeSpace returns the bytes that this user may still write under dir.
func FreeSpace(dir string) (uint64, error) {
	var stat unix.Statfs_t
	err := unix.Statfs(dir, &stat)
	return stat.Bavail * uint64(stat.Bsize), err
}

func (m Machine) checkDisk(caches []place) Check {
	temp, err := rundir.Root()
	if err == nil {
		err = tryProgram(temp)
	}
	if err != nil {
		return failed(i18n.T("the temporary folder cannot hold a lab: %v", err), i18n.T("Set TMPDIR to a folder of yours in which programs may run."))
	}
	tightest, least := place{}, uint64(math.MaxUint64)
	for _, p := range append(caches, place{os.TempDir(), "TMPDIR"}) {
		if !filepath.IsAbs(p.dir) && p.variable != "TMPDIR" {
			return failed(i18n.T("Go has no %s", p.variable), i18n.T("Set %s to a folder that you can write to.", p.variable))
		}
		dir := nearestExisting(p.dir)
		free, err := m.FreeSpace(dir)
		// A module cache that is already filled may be shared, and read-only.
		if err == nil && p.variable != "GOMODCACHE" {
			err = tryWriting(dir)
		}
		if err != nil {
			return failed(i18n.T("cannot write to %s: %v", p.dir, err), i18n.T("Set %s to a folder that you can write to.", p.variable))
		}
		if free < least {
			tightest, least = p, free
		}
	}
	if least >= ampleSpace {
		return passed(i18n.T("%d GB free", least>>30))
	}
	check := warning(i18n.T("only %d MB is free for %s, and the first build needs up to %d GB", least>>20, tightest.dir, ampleSpace>>30),
		i18n.T("Free some space, or set %s to a folder on a larger disk.", tightest.variable))
	if least < leastSpace {
		check.Status = Failed
	}
	return check
}

// nearestExisting returns dir, or the folder in which it would be created.
func nearestExisting(dir string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return dir
}

func tryWriting(dir string) error { return tryFile(dir, func(*os.File) error { return nil }) }

// tryProgram fails on a disk that is mounted noexec, where a built exercise could not start.
func tryProgram(dir string) error {
	return tryFile(dir, func(file *os.File) error {
		return errors.Join(file.Chmod(0o700), unix.Access(file.Name(), unix.X_OK))
	})
}

func tryFile(dir string, try func(*os.File) error) error {
	file, err := os.CreateTemp(dir, ".cplab-doctor")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if _, err := file.WriteString("cplab"); err != nil {
		return err
	}
	return try(file)
}
