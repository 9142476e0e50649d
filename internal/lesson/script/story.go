package script

import (
	"context"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
)

// Story plays the steps before the exercise. They run the starter or the
// reference, never the learner's files, so they show the same thing whatever the
// learner has written so far. Going back replays them in a clean lab: the screen
// always shows a true state. A Story is not safe for concurrent use.
type Story struct {
	labs   Labs
	slot   *session.Session
	script *Script

	lab     *session.Lab // nil when the next Play must start afresh
	files   engine.Files
	played  int
	actions int // lab.Actions when the last step ended
	outcome Outcome
	// prepared is whether the setup of the next step has run too.
	prepared bool
}

// Story returns a story that has not begun, and that will play on session.
func (l Labs) Story(slot *session.Session, s *Script) *Story {
	return &Story{labs: l, slot: slot, script: s}
}

// Abandon tells the story that session is about to hold another lab.
func (s *Story) Abandon() { s.lab = nil }

// Play brings the lab to where it is after the first n steps, and returns the
// outcome of the last of them. Whatever was improvised is undone.
func (s *Story) Play(ctx context.Context, n int) (Outcome, error) {
	return undisturbed(ctx, func() (Outcome, error) { return s.play(ctx, n) })
}

func (s *Story) play(ctx context.Context, n int) (Outcome, error) {
	first := s.segmentStart(max(n-1, 0))
	tooFar := s.played > n || s.played == n && s.prepared
	earlierLab := first > 0 && (s.played < first || s.played == first && !s.prepared)
	if s.disturbed() || tooFar || earlierLab {
		if err := s.restart(ctx, first); err != nil {
			return Outcome{}, err
		}
	}
	for ; s.played < n; s.played++ {
		step := &s.script.Steps[s.played]
		if s.labs.Skips(step) {
			continue
		}
		if s.prepared {
			step, s.prepared = afterSetup(*step), false
		}
		if outcome, err := s.run(ctx, step); err != nil {
			return outcome, err
		}
	}
	return s.outcome, nil
}

func (s *Story) disturbed() bool { return s.lab == nil || s.lab.Actions() != s.actions }

// run runs a step in the lab as it is.
func (s *Story) run(ctx context.Context, step *course.Step) (Outcome, error) {
	outcome, err := s.script.runStep(ctx, s.lab, s.files, step)
	if err == nil && outcome.Failure != nil {
		err = s.surprise(step, outcome.Failure)
	}
	if err != nil {
		s.Abandon()
		return outcome, err
	}
	s.outcome, s.actions = outcome, s.lab.Actions()
	return outcome, nil
}

// segmentStart returns the last step, up to the given one, that starts a clean lab.
func (s *Story) segmentStart(step int) int {
	for step > 0 && s.script.Steps[step].Fresh == "" {
		step--
	}
	return step
}

func (s *Story) restart(ctx context.Context, step int) (err error) {
	files := s.script.Starter
	if s.script.Steps[step].Fresh == course.CodeReference {
		files = s.script.Reference
	}
	if s.lab, s.files, err = s.labs.start(ctx, s.slot, s.script.Lesson, files, nil); err != nil {
		return err
	}
	s.played, s.prepared, s.actions, s.outcome = step, false, 0, Outcome{State: s.lab.State()}
	return nil
}

// surprise reports a story that did not go as its author said it would.
func (s *Story) surprise(step *course.Step, failure *Failure) error {
	cause := "it is false"
	if failure.Err != nil {
		cause = failure.Err.Error()
	}
	return fault.Failed.Wrap(s.script.Errorf(failure.Action.Line, "step %s: expected %s, but %s", step.ID, failure.Expected(), cause))
}
