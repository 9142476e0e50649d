// Package assignment reads the file that says which lessons count, and for how much.
package assignment

import (
	"os"
	"slices"
	"strconv"
	"strings"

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
	Name    string  `yaml:"name"`
	Seed    *Seed   `yaml:"seed"` // nil if it gives none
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

// Entry is a lesson, or every lesson of a chapter. A bare string is its ID.
type Entry struct {
	ID string
	// Weight is what each of its lessons is worth, or 0 for their own points.
	Weight float64
	line   int
}

const maxWeight = 1e6

// UnmarshalYAML implements yaml.Unmarshaler.
func (e *Entry) UnmarshalYAML(node *yaml.Node) error {
	e.ID, e.line = node.Value, node.Line
	for i := 0; node.Kind == yaml.MappingNode && i < len(node.Content); i += 2 {
		switch key, value := node.Content[i], node.Content[i+1]; key.Value {
		case "id":
			e.ID = value.Value
		case "weight":
			var err error
			if e.Weight, err = strconv.ParseFloat(value.Value, 64); err != nil || !(e.Weight >= 0.01 && e.Weight <= maxWeight) {
				return textfile.AtLine(value, i18n.T("a weight is the marks that a lesson is worth, such as 10 or 2.5, not %q", value.Value))
			}
		default:
			return textfile.AtLine(key, fault.Unknown(i18n.T("field of a lesson"), key.Value, []string{"id", "weight"}).Error())
		}
	}
	if e.ID = strings.TrimSpace(e.ID); e.ID == "" {
		return textfile.AtLine(node, i18n.T("write a lesson as: - {id: CHAPTER/LESSON, weight: 10}"))
	}
	return nil
}

// Read reads the assignment at path.
func Read(path string) (*Assignment, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fault.Usage.Wrap(err)
	}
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

// Select returns the assignment's lessons, in its order. It sets their weights, so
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
			lesson.Weight = entry.Weight
			selected = append(selected, lesson)
		}
	}
	return course.Only(selected), nil
}
