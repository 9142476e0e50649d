package workspace

import (
	"fmt"
	"os"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/cplab/cplab/internal/course"
	"github.com/cplab/cplab/internal/fault"
	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/textfile"
)

const backupsDir = privateDir + "/backups"

// backUp writes files into a new folder among a subject's backups, and returns it.
// The folder gets its name only once it is complete, so none is ever half a backup.
func (w *Workspace) backUp(subject string, files course.Files) (string, error) {
	partial := path.Join(backupsDir, subject, "partial")
	if err := os.RemoveAll(w.Path(partial)); err != nil {
		return "", writeError(err)
	}
	for name, content := range files {
		if err := w.write(path.Join(partial, name), content); err != nil {
			return "", err
		}
	}
	// Backups are numbered, since the clocks of a workspace's machines may disagree.
	_, number := w.latestBackup(subject)
	backup := path.Join(backupsDir, subject, fmt.Sprintf("%03d-%s", number+1, timestamp(time.Now())))
	if err := os.Rename(w.Path(partial), w.Path(backup)); err != nil {
		return "", writeError(err)
	}
	return backup, nil
}

// latestBackup returns "" and 0 if there is none.
func (w *Workspace) latestBackup(subject string) (backup string, number int) {
	entries, _ := os.ReadDir(w.Path(path.Join(backupsDir, subject)))
	for _, entry := range entries {
		prefix, _, _ := strings.Cut(entry.Name(), "-")
		if n, err := strconv.Atoi(prefix); err == nil && n > number {
			backup, number = path.Join(backupsDir, subject, entry.Name()), n
		}
	}
	return backup, number
}

// Undo restores a lesson's latest backup, byte for byte. It returns what Reset does,
// so work done since that backup becomes the latest one.
func (w *Workspace) Undo(lesson *course.Lesson) (backup string, err error) {
	err = w.locked(func() error {
		latest, _ := w.latestBackup(lesson.ID)
		if latest == "" {
			return fault.Usage.Wrap(i18n.Errorf("%s has no backup; reset and solution --apply make one when they replace your work", lesson.ID))
		}
		entries, err := os.ReadDir(w.Path(latest))
		files := course.Files{}
		for _, entry := range entries {
			if name := entry.Name(); err == nil && (name == AnswersFile || lesson.Owns(name)) {
				files[name], err = os.ReadFile(w.Path(path.Join(latest, name)))
			}
		}
		if err != nil {
			return fault.Usage.Wrap(err)
		}
		var given map[string]string
		if err := textfile.DecodeYAML(w.Path(path.Join(latest, AnswersFile)), files[AnswersFile], &given); err != nil {
			return err
		}
		delete(files, AnswersFile)
		backup, err = w.replace(lesson, lesson.Starter.With(files), given)
		return err
	})
	return backup, err
}
