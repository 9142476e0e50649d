package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
)

// startersFile records what each exercise file was when cplab wrote it, which is
// the only way to tell an edit from a starter of an earlier course.
const startersFile = privateDir + "/starters.json"

const gitignore = `/.cplab/lock
/.cplab/backups/
/*.zip
`

// Create makes a workspace in dir, which must be new or empty. module is the files
// that make it a Go module, so that an editor's tools work in it.
func Create(dir string, c *course.Course, module map[string][]byte) (*Workspace, error) {
	if _, err := Open(dir); err == nil {
		return nil, fault.Usage.Wrap(i18n.Errorf("%s is already a workspace; go on with: cplab -C %[1]s", dir))
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fault.Usage.Wrap(err)
	}
	// A fresh clone of an empty repository will do, and so will an init that was cut short.
	unfinished := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == privateDir })
	if !unfinished && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() != ".git" && e.Name() != ".DS_Store" }) {
		return nil, fault.Usage.Wrap(i18n.Errorf("%s is not empty; name a new folder", dir))
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, fault.Usage.Wrap(err)
	}
	w := &Workspace{Dir: absolute, Settings: Settings{Format: Format}}
	if err := w.Supply(c, module); err != nil {
		return nil, err
	}
	return w, w.locked(func() error {
		return errors.Join(w.writeIfMissing(".gitignore", []byte(gitignore)), w.write(SettingsFile, fmt.Appendf(nil, newSettings, Format)))
	})
}

// Supply adds the files, of lessons and of module, that the workspace has never had,
// and keeps the students' copy of any pack. It never replaces a learner's file.
func (w *Workspace) Supply(c *course.Course, module map[string][]byte) error {
	return w.locked(func() error {
		if err := w.keepPacks(c); err != nil {
			return err
		}
		starters, err := readRecord[string](w, startersFile)
		if err != nil {
			return err
		}
		before := len(starters)
		for name, file := range suppliedFiles(c, module) {
			if _, supplied := starters[name]; supplied {
				continue
			}
			if err := w.writeIfMissing(name, file.content); err != nil {
				return err
			}
			starters[name] = digest(file.content)
		}
		if len(starters) == before {
			return nil
		}
		return writeRecord(w, startersFile, starters)
	})
}

// writeIfMissing skips the sync of write, which for a whole course would take seconds.
// A power cut can therefore leave the file empty, which counts as missing.
func (w *Workspace) writeIfMissing(name string, content []byte) error {
	existing, err := os.ReadFile(w.Path(name))
	cutShort := err == nil && len(existing) == 0
	if !cutShort && !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(w.Path(name)), 0o755); err != nil {
		return writeError(err)
	}
	// A full disk must not leave half a starter, which would pass for an edit.
	partial := w.Path(privateDir + "/partial")
	if err := os.WriteFile(partial, content, 0o644); err != nil {
		return writeError(err)
	}
	return writeError(os.Rename(partial, w.Path(name)))
}
