package workspace

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/lesson/course"
)

// The limits on what is read of one learner's work.
const (
	maxFile        = 1 << 20
	maxTotal       = 16 << 20
	maxLessonFiles = 50
	maxPath        = 200 // bytes, within an exercise's folder
)

// Reader reads a learner's work from a workspace or a submission. check, submit and
// grade all read through one, so they take the same files under the same limits.
type Reader struct {
	tree fs.FS
	left int // bytes
}

// NewReader returns a Reader of tree, which is laid out as a workspace is.
func NewReader(tree fs.FS) *Reader { return &Reader{tree: tree, left: maxTotal} }

// Exercises returns the learner's files for each of lessons, by id.
func (r *Reader) Exercises(lessons []*course.Lesson) (map[string]course.Files, error) {
	all := map[string]course.Files{}
	for _, lesson := range lessons {
		dir := exerciseDir(r.tree, lesson)
		names, err := ownNames(r.tree, dir, lesson)
		if err != nil {
			return nil, fault.Usage.Wrap(err)
		}
		if len(names) > maxLessonFiles {
			return nil, fault.Usage.Wrap(i18n.Errorf("%s has more than %d files", dir, maxLessonFiles))
		}
		files := course.Files{}
		for _, name := range names {
			if len(name) > maxPath || strings.Contains(name, "\x00") {
				return nil, fault.Usage.Wrap(i18n.Errorf("a path in %s is longer than %d bytes, or is no file's name; rename %q", dir, maxPath, name))
			}
			data, err := r.File(path.Join(dir, name))
			if err != nil {
				return nil, err
			}
			if data != nil { // or else an editor is replacing it
				files[name] = data
			}
		}
		all[lesson.ID] = asMeant(lesson, files)
	}
	return all, nil
}

// Answers returns the AnswersFile, and the name that it was saved under. If more than
// one file holds answers, it returns the likeliest, with an error.
func (r *Reader) Answers() (name string, data []byte, err error) {
	name, rival := r.answersName()
	data, err = r.File(name)
	return name, data, cmp.Or(err, rival)
}

func (r *Reader) answersName() (string, error) {
	entries, _ := fs.ReadDir(r.tree, ".")
	var names []string
	for _, entry := range entries {
		if sameName(entry.Name(), AnswersFile) {
			names = append(names, entry.Name())
		}
	}
	if len(names) == 1 {
		return names[0], nil
	}
	// reset leaves a file with no answers, beside which another may have been saved.
	names = slices.DeleteFunc(names, func(name string) bool {
		data, err := r.File(name)
		return err == nil && len(bytes.Trim(data, "{} \t\n")) == 0
	})
	likeliest := AnswersFile
	if len(names) > 0 && !slices.Contains(names, AnswersFile) {
		likeliest = names[0]
	}
	if len(names) > 1 {
		return likeliest, fault.Usage.Wrap(i18n.Errorf("both %s and %s hold answers; put them all in %s, and keep no other", names[0], names[1], AnswersFile))
	}
	return likeliest, nil
}

// File returns a file's text, or nil if it is not there.
func (r *Reader) File(name string) ([]byte, error) {
	data, err := r.read(name)
	return data, fault.Usage.Wrap(err)
}

func (r *Reader) read(name string) ([]byte, error) {
	switch info, err := fs.Stat(r.tree, name); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, unreachable(name, err)
	case !info.Mode().IsRegular():
		return nil, i18n.Errorf("%s is not a regular file", name)
	}
	file, err := r.tree.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFile+1))
	switch r.left -= len(data); {
	case err != nil:
		return nil, textfile.Errorf(name, 0, "%w", err)
	case len(data) > maxFile:
		return nil, i18n.Errorf("%s is larger than %d MB; split it", name, maxFile>>20)
	case r.left < 0:
		return nil, i18n.Errorf("its files come to more than %d MB", maxTotal>>20)
	}
	return append([]byte{}, textfile.Normalize(data)...), nil
}

func unreachable(name string, err error) error {
	return i18n.Errorf("cannot read %s (%w); if it is a link, put what it leads to in its place", name, err)
}

// read follows no link out of the workspace, since marking would not.
func (w *Workspace) read(use func(*Reader) error) error {
	root, err := os.OpenRoot(w.Dir)
	if err != nil {
		return fault.Usage.Wrap(err)
	}
	defer root.Close()
	return use(NewReader(root.FS()))
}

// Exercises returns the learner's files for each of lessons, by id.
func (w *Workspace) Exercises(lessons []*course.Lesson) (all map[string]course.Files, err error) {
	err = w.read(func(r *Reader) error {
		all, err = r.Exercises(lessons)
		return err
	})
	return all, err
}

func (w *Workspace) readAnswers() (name string, data []byte, err error) {
	err = w.read(func(r *Reader) error {
		name, data, err = r.Answers()
		return err
	})
	return name, data, err
}

// Files returns the learner's files for a lesson, by slash-separated path.
func (w *Workspace) Files(lesson *course.Lesson) (course.Files, error) {
	all, err := w.Exercises([]*course.Lesson{lesson})
	return all[lesson.ID], err
}
