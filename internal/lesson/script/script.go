// Package script validates and runs lessons. Stepping through a lesson and
// grading it are the same script under different drivers.
package script

import (
	"errors"
	"maps"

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
	var checks []course.Action
	for i := range lesson.Steps {
		step := &lesson.Steps[i]
		if step.Exercise {
			step = lesson.Through(step.ID).Draw(lesson.Starter)
			checks = append(append(checks, step.Actions()...), course.Action{Check: step.Explore})
		}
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
			var err error
			if section.Kind == course.SectionSee {
				err = s.compileSection(section)
			}
			for _, action := range checks {
				if err == nil && section.Kind == course.SectionCheck && section.ID == action.Check {
					err = s.compileSection(withValues(section, action))
				}
			}
			if err != nil {
				problems = append(problems, textfile.Errorf(text.Path, section.Line, "%w", err))
			}
		}
	}
	return s, errors.Join(problems...)
}

func (s *Script) compileAction(action course.Action) error {
	if action.Command() == "" {
		if err := s.add(action.Expression(), cel.BoolType); err != nil || action.Repeat == "" {
			return err
		}
	}
	args, err := engine.Split(action.Command() + action.Repeat)
	if err != nil {
		return err
	}
	return session.Validate(args)
}

func (s *Script) add(source string, want *cel.Type) (err error) {
	if known := s.expressions[source]; known.program != nil && known.want == want {
		return nil
	}
	s.expressions[source], err = compile(source, want)
	return err
}

// including returns a script that also has the expressions of a step that was drawn for an answer.
func (s *Script) including(step *course.Step) (*Script, error) {
	extended := *s
	extended.expressions = maps.Clone(s.expressions)
	for _, action := range step.Actions() {
		if source := action.Expression(); source != "" && extended.expressions[source].program == nil {
			if err := extended.add(source, cel.BoolType); err != nil {
				return nil, s.Errorf(action.Line, "%w", err)
			}
		}
	}
	return &extended, nil
}

// Observed returns which choice of a step's prediction came true in a state.
func (s *Script) Observed(step *course.Step, current *state.State) (string, error) {
	return s.expressions[step.Predict.Observed].text(current)
}
