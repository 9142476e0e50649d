// Package submission writes the zip that a student hands in, and reads that, or a
// workspace, for marking. It trusts nothing that it reads.
package submission

import (
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/width"

	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/workspace"
)

const (
	// Format is the version of the zip that this cplab writes.
	Format = 1

	manifestFile = "submission.yaml"
)

// Manifest says whose work a submission is, and what it was done against. All of it
// is the student's word, so no score depends on it.
type Manifest struct {
	Format     int       `yaml:"format"`
	Student    string    `yaml:"student"`
	Name       string    `yaml:"name,omitempty"`
	Assignment string    `yaml:"assignment,omitempty"`
	Submitted  time.Time `yaml:"submitted"`
	// Cplab is the version of the program, and Lessons each course.Lesson.Version, by id.
	Cplab   string            `yaml:"cplab"`
	Lessons map[string]string `yaml:"lessons"`
}

// StudentID is an id as it was meant: an input method may have typed it full-width.
func StudentID(typed string) string { return strings.TrimSpace(width.Fold.String(typed)) }

// Submission is one student's work.
type Submission struct {
	// Manifest is empty for a workspace.
	Manifest
	// Files is the learner's own files, by lesson.
	Files   map[string]course.Files
	Answers workspace.Answers
	// AnswersErr is why Answers could not be read, or may lack some. The exercises can still be marked.
	AnswersErr error

	sheet         workspace.AnswerSheet
	unknownFields []error // of the manifest
}

// Strays names what is written in the submission and counts for nothing, such as an
// answer under a misspelt key. known is the id of every lesson that there is.
func (s *Submission) Strays(lessons []*course.Lesson, known []string) []string {
	strays := s.sheet.Strays(lessons, slices.Concat(known, slices.Sorted(maps.Keys(s.Lessons))))
	for _, unknown := range s.unknownFields {
		strays = append(strays, unknown.Error())
	}
	return strays
}

// Zip returns what is to be handed in for lessons: the learner's own files, their
// answers, and manifest. It fails on anything that marking could not read. Answers to
// a lesson that is none of known go too, so that the marker sees a misspelt id.
func Zip(w *workspace.Workspace, lessons []*course.Lesson, known []string, manifest Manifest) ([]byte, error) {
	all, err := w.Answers()
	if err != nil {
		return nil, err
	}
	exercises, err := w.Exercises(lessons)
	if err != nil {
		return nil, err
	}
	manifest.Format, manifest.Lessons = Format, map[string]string{}
	files, answers := map[string][]byte{}, workspace.Answers{}
	for _, lesson := range lessons {
		for name, content := range exercises[lesson.ID] {
			files[path.Join(lesson.Dir(), name)] = content
		}
		if manifest.Lessons[lesson.ID] = lesson.Version(); len(all[lesson.ID]) > 0 {
			answers[lesson.ID] = all[lesson.ID]
		}
	}
	for id, given := range all {
		if !slices.Contains(known, id) {
			answers[id] = given
		}
	}
	if files[workspace.AnswersFile], err = yaml.Marshal(answers); err != nil {
		return nil, err
	}
	if files[manifestFile], err = yaml.Marshal(manifest); err != nil {
		return nil, err
	}
	data, err := archive.Zip(files)
	if err != nil {
		return nil, err
	}
	tree, err := archive.Read(data)
	if err == nil {
		_, err = read(tree, lessons)
	}
	return data, err
}
