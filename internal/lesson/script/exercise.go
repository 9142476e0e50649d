package script

import (
	"context"
	"errors"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/model/schedule"
	"github.com/cplab/cplab/internal/model/verdict"
)

// ErrLesson is wrapped by the error for a fault in a lesson that shows only when it is run.
var ErrLesson = errors.New("the lesson is at fault, and not the answer")

// exam is the runs of an exercise on one answer.
type exam struct {
	labs   Labs
	script *Script
	step   *course.Step // as it was drawn for the answer
	files  course.Files
}

// Exercise runs a lesson's graded step on files, in a clean lab that it leaves on slot. An
// answer that passes is run again amid faults, and if it fails then, that lab is left.
// An error means that the step could not begin, or could not be judged.
func (l Labs) Exercise(ctx context.Context, slot *session.Session, s *Script, files course.Files) (Outcome, error) {
	e := exam{labs: l, step: s.Draw(files), files: files}
	var err error
	if e.script, err = s.including(e.step); err != nil {
		return Outcome{}, errors.Join(ErrLesson, err)
	}
	if s.Project {
		if e.step.Explore != "" {
			e.step = asScenario(*e.step)
		}
		return e.run(ctx, slot, func(*session.Lab) watcher { return nil })
	}
	outcome, seen, err := e.record(ctx, slot)
	if err != nil || outcome.Failure != nil {
		return outcome, err
	}
	if seen.harm != nil {
		seen.harm.Passed = outcome.Passed
		return *seen.harm, nil
	}
	if !s.Requires(verdict.CheckHandlesErrors) && !s.Requires(verdict.CheckKeepsTheRest) {
		return outcome, nil
	}
	disturbed, err := e.disturb(ctx, slot, seen)
	if err != nil || disturbed == nil {
		return outcome, err
	}
	disturbed.Passed = outcome.Passed
	return *disturbed, nil
}

// run runs the step once, in a lab that it leaves on slot, or in a private one if that is nil.
func (e exam) run(ctx context.Context, slot *session.Session, watch func(*session.Lab) watcher) (Outcome, error) {
	if slot == nil {
		slot = session.New("")
		defer slot.Clear()
	}
	return undisturbed(ctx, func() (Outcome, error) {
		lab, named, err := e.labs.start(ctx, slot, e.script.Lesson, e.files, e.step)
		if err != nil {
			return Outcome{}, err
		}
		return e.script.runWatched(ctx, lab, named, e.step, watch(lab))
	})
}

// record runs the step as it is written.
func (e exam) record(ctx context.Context, slot *session.Session) (outcome Outcome, seen *recorder, err error) {
	outcome, err = e.run(ctx, slot, func(lab *session.Lab) watcher {
		seen = newRecorder(e, lab)
		return seen
	})
	return outcome, seen, err
}

func (e exam) replay(ctx context.Context, slot *session.Session, seen *recorder, faults schedule.Schedule) (*Outcome, error) {
	var r *replayer
	outcome, err := e.run(ctx, slot, func(lab *session.Lab) watcher {
		r = &replayer{lesson: e.script.Lesson, lab: lab, seen: seen, faults: faults, marked: map[string]bool{}}
		return r
	})
	if err != nil || outcome.Failure == nil || !r.blame(outcome.Failure) {
		return nil, err
	}
	return &outcome, nil
}

// disturb returns the outcome of a schedule of faults that the answer fails twice, or nil.
func (e exam) disturb(ctx context.Context, slot *session.Session, seen *recorder) (_ *Outcome, err error) {
	given := e
	if len(seen.schedules()) == 0 {
		return nil, nil
	}
	// A lent cluster serves one lab at a time, and has controllers that act when they please.
	if e.labs.Kind != nil {
		e.labs = Labs{Builder: e.labs.Builder, Patience: e.labs.Patience}
		if _, seen, err = e.record(ctx, nil); err != nil {
			return nil, err
		}
	}
	schedules := seen.schedules()
	suspects := make([]*Outcome, len(schedules))
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), 4))
	for i, faults := range schedules {
		group.Go(func() (err error) {
			suspects[i], err = e.replay(groupCtx, nil, seen, faults)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	replaced := false
	for i, faults := range schedules {
		if suspects[i] == nil {
			continue
		}
		if !replaced {
			_, again, err := e.record(ctx, nil)
			if err != nil {
				return nil, err
			}
			seen.keepShared(again)
		}
		replaced = true
		if confirmed, err := e.replay(ctx, slot, seen, faults); err != nil || confirmed != nil {
			return confirmed, err
		}
	}
	if replaced {
		_, _, err = given.record(ctx, slot)
	}
	return nil, err
}
