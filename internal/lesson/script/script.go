// Package script validates and runs lessons. Stepping through a lesson and
// grading it are the same script under different drivers.
package script

import (
	"errors"

	"github.com/google/cel-go/cel"

	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/model/state"
)

// Script is a lesson whose commands and expressions are all known to be valid.
type Script struct {
	*course.Lesson
	expressions map[string]expression // by source
}

// Compile validates a lesson. Each error names the file and the line.
func Compile(lesson *course.Lesson) (*Script, error) {
	s := &Script{Lesson: lesson, expressions: map[string]expression{}}
	var problems []error
	for i := range lesson.Steps {
		step := &lesson.Steps[i]
		for _, action := range step.Actions() {
			if err := s.compileAction(action); err != nil {
				problems = append(problems, lesson.Errorf(action.Line, "%w", err))
			}
		}
		problems = append(problems, s.compileGoal(step))
		if step.Predict != nil {
			if err := s.add(step.Predict.Observed, cel.StringType); err != nil {
				problems = append(problems, lesson.Errorf(step.Run[0].Line, "the prediction of step %s: %w", step.ID, err))
			}
		}
	}
	for _, text := range lesson.Texts {
		for _, section := range text.Sections {
			if section.Kind != course.SectionSee && section.Kind != course.SectionCheck {
				continue
			}
			for _, match := range placeholder.FindAllStringSubmatch(section.Headline+"\n"+section.Body, -1) {
				if err := s.add(match[1], nil); err != nil {
					problems = append(problems, textfile.Errorf(text.Path, section.Line, "%w", err))
				}
			}
		}
	}
	return s, errors.Join(problems...)
}

func (s *Script) compileAction(action course.Action) error {
	if action.Command() == "" {
		return s.add(action.Expression(), cel.BoolType)
	}
	args, err := engine.Split(action.Command())
	if err != nil {
		return err
	}
	return session.Validate(args)
}

func (s *Script) add(source string, want *cel.Type) (err error) {
	s.expressions[source], err = compile(source, want)
	return err
}

// Fill returns a see or check section with each {{ expression }} replaced by its
// value in a state.
func (s *Script) Fill(section course.Section, current *state.State) course.Section {
	fill := func(text string) string {
		return placeholder.ReplaceAllStringFunc(text, func(match string) string {
			value, err := s.expressions[placeholder.FindStringSubmatch(match)[1]].text(current)
			if err != nil {
				return Unknown
			}
			return value
		})
	}
	section.Headline, section.Body = fill(section.Headline), fill(section.Body)
	return section
}

// Observed returns which choice of a step's prediction came true in a state.
func (s *Script) Observed(step *course.Step, current *state.State) (string, error) {
	return s.expressions[step.Predict.Observed].text(current)
}
