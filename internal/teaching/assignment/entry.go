package assignment

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/lesson/course"
)

// Entry is a lesson, or every lesson of a chapter. A bare string is its ID. The other
// fields are those of course.Terms.
type Entry struct {
	ID     string             `yaml:"id"`
	Weight float64            `yaml:"weight,omitempty"`
	Shares map[string]float64 `yaml:"checks,omitempty,flow"`
	Hidden []string           `yaml:"hidden,omitempty"`
	Unseen *float64           `yaml:"unseen,omitempty"`
	line   int
}

const maxWeight = 1e6

func amount(node *yaml.Node) (float64, bool) {
	value, err := strconv.ParseFloat(node.Value, 64)
	return value, err == nil && value >= 0.01 && value <= maxWeight
}

// UnmarshalYAML implements yaml.Unmarshaler.
func (e *Entry) UnmarshalYAML(node *yaml.Node) error {
	e.ID, e.line = node.Value, node.Line
	for i := 0; node.Kind == yaml.MappingNode && i < len(node.Content); i += 2 {
		if err := e.set(node.Content[i], node.Content[i+1]); err != nil {
			return err
		}
	}
	if e.ID = strings.TrimSpace(e.ID); e.ID == "" {
		return textfile.AtLine(node, i18n.T("write a lesson as: - {id: CHAPTER/LESSON, weight: 10}"))
	}
	return nil
}

func (e *Entry) set(key, value *yaml.Node) error {
	var ok bool
	switch key.Value {
	case "id":
		e.ID = value.Value
	case "weight":
		if e.Weight, ok = amount(value); !ok {
			return textfile.AtLine(value, i18n.T("a weight is the marks that a lesson is worth, such as 10 or 2.5, not %q", value.Value))
		}
	case "checks":
		e.Shares, ok = map[string]float64{}, value.Kind == yaml.MappingNode
		for i := 0; ok && i < len(value.Content); i += 2 {
			e.Shares[value.Content[i].Value], ok = amount(value.Content[i+1])
		}
		if !ok {
			return textfile.AtLine(value, i18n.T("give each check a share above 0, as in checks: {served: 1, every-region: 2.5}"))
		}
	case "hidden":
		if value.Decode(&e.Hidden) != nil {
			return textfile.AtLine(value, i18n.T("list the checks, as in hidden: [every-region]"))
		}
	case "unseen":
		return value.Decode(&e.Unseen)
	default:
		return textfile.AtLine(key, fault.Unknown(i18n.T("field of a lesson"), key.Value, []string{"id", "weight", "checks", "hidden"}).Error())
	}
	return nil
}

func (e *Entry) apply(lesson *course.Lesson) error {
	checks := lesson.Checks()
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(e.Shares)), e.Hidden) {
		if !slices.Contains(checks, name) {
			return i18n.Errorf("%s has no check %q; it has: %s", lesson.ID, name, strings.Join(checks, ", "))
		}
	}
	switch {
	case len(e.Hidden) > 0 && (lesson.Pack == nil || lesson.Sealed()):
		return i18n.Errorf("students already have every check of %s; only those in the instructor's copy of a pack can be hidden", lesson.ID)
	case len(e.Hidden) > 0 && !slices.ContainsFunc(checks, func(check string) bool { return !slices.Contains(e.Hidden, check) }):
		return i18n.Errorf("leave students at least one check of %s", lesson.ID)
	case len(e.Hidden) > 0 && len(lesson.Past(e.Hidden).Stages()) < len(lesson.Stages()):
		return i18n.Errorf("leave students at least one check of each stage of %s", lesson.ID)
	case e.Unseen != nil && !lesson.Sealed():
		return i18n.Errorf("this is the students' copy of the assignment; use the instructor's")
	}
	lesson.Terms = course.Terms{Assigned: true, Weight: e.Weight, Shares: e.Shares, Hidden: e.Hidden, Unseen: e.Unseen}
	return nil
}

// forStudents keeps of the hidden checks only what they are worth together.
func (e Entry) forStudents() Entry {
	if len(e.Hidden) == 0 {
		return e
	}
	e.Shares, e.Unseen = maps.Clone(e.Shares), new(0.0)
	for _, name := range e.Hidden {
		*e.Unseen += e.Shares[name]
		delete(e.Shares, name)
	}
	e.Hidden = nil
	return e
}
