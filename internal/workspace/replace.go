package workspace

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/course"
)

const backupsDir = privateDir + "/backups"

// Reset restores a lesson's starter, and clears its answers and progress. It
// returns the folder that keeps what was there, or "" if nothing would be lost.
func (w *Workspace) Reset(lesson *course.Lesson) (backup string, err error) {
	err = w.locked(func() error {
		if backup, err = w.replace(lesson, lesson.Starter, nil); err != nil {
			return err
		}
		return w.updateProgress(lesson, func(p *Progress) { *p = Progress{} })
	})
	return backup, err
}

// ApplySolution writes a lesson's reference and its answers. It returns what Reset does.
func (w *Workspace) ApplySolution(lesson *course.Lesson) (backup string, err error) {
	err = w.locked(func() error {
		backup, err = w.replace(lesson, lesson.Reference, lesson.Answers)
		return err
	})
	return backup, err
}

// replace changes nothing until the backup is safely on disk.
func (w *Workspace) replace(lesson *course.Lesson, files course.Files, given map[string]string) (backup string, err error) {
	answers, err := w.Answers()
	if err != nil {
		return "", err
	}
	own, err := w.Files(lesson)
	if err != nil {
		return "", err
	}
	files = files.With(lesson.Given)
	at := maps.Clone(own)
	for name := range lesson.Given {
		if data, err := os.ReadFile(w.Path(path.Join(lesson.Dir(), name))); err == nil {
			at[name] = data
		}
	}
	edited := !at.Equal(files) && !at.Equal(lesson.Starter.With(lesson.Given)) && len(at) > 0
	if edited || len(answers[lesson.ID]) > 0 && !maps.Equal(answers[lesson.ID], given) {
		if backup, err = w.backUp(lesson, at.Names(), answers[lesson.ID]); err != nil {
			return "", err
		}
	}

	for name, content := range files {
		if err := w.write(path.Join(lesson.Dir(), name), content); err != nil {
			return backup, err
		}
	}
	// A file that the learner added could clash with the ones just written.
	for name := range own {
		if files[name] == nil {
			if err := os.Remove(w.Path(path.Join(lesson.Dir(), name))); err != nil {
				return backup, writeError(err)
			}
		}
	}
	if answers[lesson.ID] = given; len(given) == 0 {
		delete(answers, lesson.ID)
	}
	return backup, w.saveAnswers(answers)
}

// backUp copies files byte for byte into a folder that no other backup has.
func (w *Workspace) backUp(lesson *course.Lesson, names []string, answers map[string]string) (string, error) {
	parent := path.Join(backupsDir, lesson.ID)
	if err := os.MkdirAll(w.Path(parent), 0o755); err != nil {
		return "", writeError(err)
	}
	created, err := os.MkdirTemp(w.Path(parent), timestamp(time.Now())+"-")
	if err != nil {
		return "", writeError(err)
	}
	backup := path.Join(parent, filepath.Base(created))
	for _, name := range names {
		data, err := os.ReadFile(w.Path(path.Join(lesson.Dir(), name)))
		if err != nil {
			return "", writeError(err)
		}
		if err := w.write(path.Join(backup, name), data); err != nil {
			return "", err
		}
	}
	if len(answers) == 0 {
		return backup, nil
	}
	data, err := yaml.Marshal(answers)
	if err != nil {
		return "", err
	}
	return backup, w.write(path.Join(backup, answersFile), data)
}
