package workspace

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"

	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/lesson/course"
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
		answers, err := w.Answers()
		if err != nil {
			return err
		}
		if len(lesson.Questions) > 0 { // one stage of a project has none, and leaves the learner's
			answers[lesson.ID] = lesson.Answers
		}
		backup, err = w.replace(lesson, lesson.Reference, answers[lesson.ID])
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
	dir := exerciseDir(os.DirFS(w.Dir), lesson)
	own, err := w.saved(dir, lesson)
	if err != nil {
		return "", err
	}
	files = files.With(lesson.Given)
	at := maps.Clone(own)
	for name := range lesson.Given {
		if data, err := os.ReadFile(w.Path(path.Join(dir, name))); err == nil {
			at[name] = data
		}
	}
	edited := !sameText(at, files) && !sameText(at, lesson.Starter.With(lesson.Given)) && len(at) > 0
	if edited || len(answers[lesson.ID]) > 0 && !maps.Equal(answers[lesson.ID], given) {
		if backup, err = w.backUpLesson(lesson, at, answers[lesson.ID]); err != nil {
			return "", err
		}
	}

	// A file that the learner added could clash with those to be written. It goes first,
	// since where names have no case it may be one of them.
	for name := range own {
		if _, wanted := files[name]; !wanted {
			if err := w.remove(dir, name); err != nil {
				return backup, err
			}
		}
	}
	for name, content := range files {
		if err := w.write(path.Join(dir, name), content); err != nil {
			return backup, err
		}
	}
	if answers[lesson.ID] = given; len(given) == 0 {
		delete(answers, lesson.ID)
	}
	return backup, w.saveAnswers(answers)
}

// saved returns the learner's files in dir byte for byte, under the names that they
// have. It has no limits, so that work which is past them can still be reset.
func (w *Workspace) saved(dir string, lesson *course.Lesson) (course.Files, error) {
	names, err := ownNames(os.DirFS(w.Dir), dir, lesson)
	files := course.Files{}
	for _, name := range names {
		if data, problem := os.ReadFile(w.Path(path.Join(dir, name))); problem == nil {
			files[name] = data
		} else if !errors.Is(problem, fs.ErrNotExist) {
			err = problem
		}
	}
	return files, fault.Usage.Wrap(err)
}

func sameText(a, b course.Files) bool {
	return maps.EqualFunc(a, b, func(a, b []byte) bool { return bytes.Equal(textfile.Normalize(a), textfile.Normalize(b)) })
}

// remove deletes a file in dir, and the subfolders that this leaves empty.
func (w *Workspace) remove(dir, name string) error {
	if err := os.Remove(w.Path(path.Join(dir, name))); err != nil {
		return writeError(err)
	}
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		_ = os.Remove(w.Path(path.Join(dir, folder))) // it fails on one that is not empty
	}
	return nil
}

// backUpLesson keeps files, to which it adds the lesson's answers.
func (w *Workspace) backUpLesson(lesson *course.Lesson, files course.Files, answers map[string]string) (backup string, err error) {
	if len(answers) > 0 {
		if files[AnswersFile], err = yaml.Marshal(answers); err != nil {
			return "", err
		}
	}
	return w.backUp(lesson.ID, files)
}
