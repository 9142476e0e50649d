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
	return s.script.WhenReached(s.lab, &s.script.Steps[index], reached), nil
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
	prove := func(route string, take func() (Outcome, error)) error {
		_, err := undisturbed(ctx, func() (Outcome, error) {
			if err := s.prepare(ctx, index); err != nil {
				return Outcome{}, err
			}
			return Outcome{}, s.script.proveRoute(step, route, s.lab, take)
		})
		return err
	}
	if err := prove("its other route", func() (Outcome, error) {
		defer s.Abandon()
		return s.run(ctx, step.OtherRoute())
	}); err != nil {
		return err
	}
	return prove("its own commands", func() (Outcome, error) { return s.play(ctx, index+1) })
}

// proveRoute watches the goal as it is watched for a learner.
func (s *Script) proveRoute(step *course.Step, route string, lab *session.Lab, take func() (Outcome, error)) error {
	goal := s.goalOf(step)
	if goal(lab.State()) {
		return s.Errorf(step.Run[0].Line, "step %s: the goal is met already, before %s", step.ID, route)
	}
	var met atomic.Bool
	defer lab.When(goal, func() { met.Store(true) })()
	// A route may end by waiting for something, with no command after it.
	if _, err := take(); err != nil || met.Load() || goal(lab.State()) {
		return err
	}
	_, reason := s.expressions[step.Goal.Reached].holds(lab.State())
	return errors.Join(s.Errorf(step.Run[0].Line, "step %s: the goal is not met by %s", step.ID, route), reason)
}

// CompileFree validates a chapter's things to try.
func CompileFree(chapter *course.Chapter) (*Script, error) {
	lab, err := chapter.FreeLab()
	if err != nil {
		return nil, err
	}
	return Compile(lab)
}

// WhenReached calls reached, which must not block, once a step's goal is met in a lab.
func (s *Script) WhenReached(lab *session.Lab, step *course.Step, reached func()) (stop func()) {
	return lab.When(s.goalOf(step), reached)
}

// ProveFree fails unless each of a free lab's goals is met by its own commands, and not before
// them, both in a new lab and after those before it; and likewise in order by the other routes.
func (l Labs) ProveFree(ctx context.Context, s *Script) error {
	own := func(step *course.Step) *course.Step { return step }
	problems := []error{
		l.proveInOrder(ctx, s, s.Steps, "its own commands, in order", own),
		l.proveInOrder(ctx, s, s.Steps, "its other route", (*course.Step).OtherRoute),
	}
	for i := 1; i < len(s.Steps); i++ {
		problems = append(problems, l.proveInOrder(ctx, s, s.Steps[i:i+1], "its own commands, in a new lab", own))
	}
	return errors.Join(problems...)
}

func (l Labs) proveInOrder(ctx context.Context, s *Script, steps []course.Step, name string, route func(*course.Step) *course.Step) error {
	story := l.Story(session.New(""), s)
	defer story.slot.Clear()
	_, err := undisturbed(ctx, func() (_ Outcome, err error) {
		if err = l.Free(ctx, story.slot, s.Chapter); err == nil {
			story.lab, story.files, err = story.slot.Current()
		}
		for i := 0; i < len(steps) && err == nil; i++ {
			err = s.proveRoute(&steps[i], name, story.lab, func() (Outcome, error) { return story.run(ctx, route(&steps[i])) })
		}
		return Outcome{}, err
	})
	return err
}
