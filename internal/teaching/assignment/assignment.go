// Package assignment reads the file that says which lessons count, and for how much.
package assignment

import (
	"os"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/lesson/course"
)

// Format is the version of the file that this cplab reads.
const Format = 1

// Assignment is an assignment file.
type Assignment struct {
	Format  int     `yaml:"format"`
	Name    string  `yaml:"name,omitempty"`
	Seed    *Seed   `yaml:"seed,omitempty"` // nil if it gives none
	Lessons []Entry `yaml:"lessons"`

	// Source is the file as it was read.
	Source []byte `yaml:"-"`
	path   string
}

// Seed is a whole number in base 10. YAML by itself reads 017 as 15, and 1.5 as 1.
type Seed int64

// UnmarshalYAML implements yaml.Unmarshaler.
func (s *Seed) UnmarshalYAML(node *yaml.Node) error {
	seed, err := strconv.ParseInt(node.Value, 10, 64)
	if err != nil || seed < 0 {
		return textfile.AtLine(node, i18n.T("the seed must be a whole number, not %q", node.Value))
	}
	*s = Seed(seed)
	return nil
}

// Read reads the assignment at path.
func Read(path string) (*Assignment, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fault.Usage.Wrap(err)
	}
	return Parse(path, data)
}

// Parse reads an assignment's text. path is for its errors.
func Parse(path string, data []byte) (*Assignment, error) {
	if err := course.RefuseNewer(path, data, Format); err != nil {
		return nil, err
	}
	a := &Assignment{Format: Format, Source: data, path: path}
	if err := textfile.DecodeYAML(path, data, a); err != nil {
		return nil, err
	}
	if len(a.Lessons) == 0 {
		return nil, textfile.Errorf(path, 0, "%s", i18n.T("it names no lessons; list them under lessons:"))
	}
	return a, nil
}

// Select returns the assignment's lessons, in its order. It sets their terms, so
// all must be a course that nothing else uses.
func (a *Assignment) Select(all *course.Course) (*course.Course, error) {
	var selected []*course.Lesson
	for _, entry := range a.Lessons {
		lessons, err := all.Select([]string{entry.ID})
		if err != nil {
			return nil, textfile.Errorf(a.path, entry.line, "%w", i18n.Errorf("%w (a pack's lessons need --pack)", err))
		}
		for _, lesson := range lessons {
			if slices.Contains(selected, lesson) {
				return nil, textfile.Errorf(a.path, entry.line, "%s", i18n.T("%s is named twice", lesson.ID))
			}
			selected = append(selected, lesson)
		}
	}
	return course.Only(selected), a.Apply(all)
}

// Apply sets the terms of those of the assignment's lessons that c has.
func (a *Assignment) Apply(c *course.Course) error {
	for _, entry := range a.Lessons {
		lessons, _ := c.Select([]string{entry.ID}) // it may be another course's
		for _, lesson := range lessons {
			if err := entry.apply(lesson); err != nil {
				return textfile.Errorf(a.path, entry.line, "%w", err)
			}
		}
	}
	return nil
}

// ForStudents writes the assignment afresh, with no seed, hidden check or comment.
func (a *Assignment) ForStudents() ([]byte, error) {
	open := Assignment{Format: Format, Name: a.Name}
	for _, entry := range a.Lessons {
		open.Lessons = append(open.Lessons, entry.forStudents())
	}
	return yaml.Marshal(open)
}
