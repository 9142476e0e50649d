package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/lesson/course"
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
	number := 0
	if earlier := w.backups(subject); len(earlier) > 0 {
		number = earlier[0].Number
	}
	backup := path.Join(backupsDir, subject, fmt.Sprintf("%03d-%s", number+1, timestamp(time.Now())))
	if err := os.Rename(w.Path(partial), w.Path(backup)); err != nil {
		return "", writeError(err)
	}
	return backup, nil
}

// Backup is an earlier version of a learner's work on a lesson.
type Backup struct {
	// Number counts from 1, the oldest.
	Number int
	Made   time.Time
	// Dir is its folder in the workspace.
	Dir     string
	Files   course.Files
	Answers map[string]string
	// Err is why it cannot be restored, or nil.
	Err error
}

// Holds reports whether the backup's files have the same text as files.
func (b Backup) Holds(files course.Files) bool { return sameText(b.Files, files) }

// backups lists a subject's backups, latest first, without their content.
func (w *Workspace) backups(subject string) (all []Backup) {
	entries, _ := os.ReadDir(w.Path(path.Join(backupsDir, subject)))
	for _, entry := range entries {
		prefix, stamp, _ := strings.Cut(entry.Name(), "-")
		if number, err := strconv.Atoi(prefix); err == nil && number > 0 {
			made, _ := time.Parse(timestampLayout, stamp)
			all = append(all, Backup{Number: number, Made: made, Dir: path.Join(backupsDir, subject, entry.Name())})
		}
	}
	slices.SortFunc(all, func(a, b Backup) int { return cmp.Compare(b.Number, a.Number) })
	return all
}

// Backups returns a lesson's backups, latest first. It fails if there is none.
func (w *Workspace) Backups(lesson *course.Lesson) ([]Backup, error) {
	all := w.backups(lesson.ID)
	if len(all) == 0 {
		return nil, fault.Usage.Wrap(i18n.Errorf("%s has no backup; reset and solution --apply make one when they replace your work", lesson.ID))
	}
	for i := range all {
		all[i].Err = w.load(&all[i], lesson)
	}
	return all, nil
}

func (w *Workspace) load(b *Backup, lesson *course.Lesson) error {
	files, err := w.saved(b.Dir, lesson)
	if err != nil {
		return err
	}
	b.Files = lesson.Starter.With(asMeant(lesson, files))
	name := w.Path(path.Join(b.Dir, AnswersFile))
	data, err := os.ReadFile(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fault.Usage.Wrap(err)
	}
	return textfile.DecodeYAML(name, data, &b.Answers)
}

// Undo restores the latest backup that differs from what is there, and returns its
// number. It also returns what Reset does, so the work that it replaces becomes the
// latest backup.
func (w *Workspace) Undo(lesson *course.Lesson) (number int, backup string, err error) {
	return w.restore(lesson, func(all []Backup) (Backup, error) {
		files, _ := w.Files(lesson)
		answers, err := w.Answers()
		differs := func(b Backup) bool {
			return b.Err != nil || !b.Holds(files) || !maps.Equal(b.Answers, answers[lesson.ID])
		}
		return all[max(0, slices.IndexFunc(all, differs))], err
	})
}

// Restore is Undo for the backup with the given number.
func (w *Workspace) Restore(lesson *course.Lesson, number int) (backup string, err error) {
	_, backup, err = w.restore(lesson, func(all []Backup) (Backup, error) {
		if i := slices.IndexFunc(all, func(b Backup) bool { return b.Number == number }); i >= 0 {
			return all[i], nil
		}
		return Backup{}, fault.Usage.Wrap(i18n.Errorf("%s has no backup %d; list them with: cplab reset %[1]s --list", lesson.ID, number))
	})
	return backup, err
}

func (w *Workspace) restore(lesson *course.Lesson, choose func([]Backup) (Backup, error)) (number int, backup string, err error) {
	err = w.locked(func() error {
		all, err := w.Backups(lesson)
		if err != nil {
			return err
		}
		chosen, err := choose(all)
		if err := cmp.Or(err, chosen.Err); err != nil {
			return err
		}
		number = chosen.Number
		backup, err = w.replace(lesson, chosen.Files, chosen.Answers)
		return err
	})
	return number, backup, err
}
