package script

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/google/cel-go/cel"

	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/model/state"
)

func (s *Script) compileGoal(step *course.Step) error {
	if step.Goal == nil {
		return nil
	}
	var problems []error
	if err := s.add(step.Goal.Reached, cel.BoolType); err != nil {
		problems = append(problems, s.Errorf(step.Run[0].Line, "the goal of step %s: %w", step.ID, err))
	}
	for _, action := range step.Goal.Other {
		if err := s.compileAction(action); err != nil {
			problems = append(problems, s.Errorf(action.Line, "%w", err))
		}
	}
	return errors.Join(problems...)
}

func (s *Script) goalOf(step *course.Step) func(*state.State) bool {
	return func(current *state.State) bool {
		met, _ := s.expressions[step.Goal.Reached].holds(current)
		return met
	}
}

// Prepare brings the lab to where the learner takes over a step: after its setup, and
// before its commands. It calls reached, which must not block, once the step's goal is
// met, unless stop is called first.
func (s *Story) Prepare(ctx context.Context, index int, reached func()) (stop func(), err error) {
	if _, err := undisturbed(ctx, func() (Outcome, error) { return Outcome{}, s.prepare(ctx, index) }); err != nil {
		return func() {}, err
	}
	return s.lab.When(s.script.goalOf(&s.script.Steps[index]), reached), nil
}

func (s *Story) prepare(ctx context.Context, index int) (err error) {
	step := &s.script.Steps[index]
	switch {
	case s.prepared && s.played == index && !s.disturbed():
		return nil
	case step.Fresh != "":
		err = s.restart(ctx, index)
	default:
		_, err = s.play(ctx, index)
	}
	if err == nil {
		_, err = s.run(ctx, &course.Step{ID: step.ID, Needs: step.Needs, Setup: step.Setup})
	}
	s.prepared = err == nil
	return err
}

// afterSetup is what remains of a step that has been prepared.
func afterSetup(step course.Step) *course.Step {
	step.Setup = slices.DeleteFunc(slices.Clone(step.Setup), func(action course.Action) bool { return action.Never == "" })
	return &step
}

// ProveGoal fails unless a step's goal is not met at the start, and is met both by the
// other route and by the step's own commands.
func (s *Story) ProveGoal(ctx context.Context, index int) error {
	step := &s.script.Steps[index]
	prepare := func() (*session.Lab, error) {
		err := s.prepare(ctx, index)
		return s.lab, err
	}
	_, err := undisturbed(ctx, func() (Outcome, error) {
		err := s.script.proveRoute(step, "its other route", prepare, func() error {
			_, err := s.run(ctx, step.OtherRoute())
			s.Abandon()
			return err
		})
		if err != nil {
			return Outcome{}, err
		}
		return Outcome{}, s.script.proveRoute(step, "its own commands", prepare, func() error {
			_, err := s.play(ctx, index+1)
			return err
		})
	})
	return err
}

// proveRoute watches the goal as it is watched for a learner.
func (s *Script) proveRoute(step *course.Step, route string, prepare func() (*session.Lab, error), take func() error) error {
	lab, err := prepare()
	if err != nil {
		return err
	}
	goal := s.goalOf(step)
	if goal(lab.State()) {
		return s.Errorf(step.Run[0].Line, "step %s: the goal is met before the learner has done anything", step.ID)
	}
	var met atomic.Bool
	defer lab.When(goal, func() { met.Store(true) })()
	// A route may end by waiting for something, with no command after it.
	if err := take(); err != nil || met.Load() || goal(lab.State()) {
		return err
	}
	_, reason := s.expressions[step.Goal.Reached].holds(lab.State())
	return errors.Join(s.Errorf(step.Run[0].Line, "step %s: the goal is not met by %s", step.ID, route), reason)
}
