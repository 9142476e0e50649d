package workspace

import (
	"maps"
	"os"
	"path"

	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/course"
)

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
		if backup, err = w.backUpLesson(lesson, at.Names(), answers[lesson.ID]); err != nil {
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
		if _, wanted := files[name]; !wanted {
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

// backUpLesson copies the named files byte for byte, with the lesson's answers.
func (w *Workspace) backUpLesson(lesson *course.Lesson, names []string, answers map[string]string) (backup string, err error) {
	files := course.Files{}
	for _, name := range names {
		if files[name], err = os.ReadFile(w.Path(path.Join(lesson.Dir(), name))); err != nil {
			return "", writeError(err)
		}
	}
	if len(answers) > 0 {
		if files[AnswersFile], err = yaml.Marshal(answers); err != nil {
			return "", err
		}
	}
	return w.backUp(lesson.ID, files)
}
