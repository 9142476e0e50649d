package script

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/model/state"
)

const shownEvents = 8

// Outcome is what came of one step.
type Outcome struct {
	// State is the lab at the end of the step, or at the moment of its failure.
	State *state.State
	// Passed lists the checks whose every action succeeded.
	Passed []string
	// Failure is nil if the step ran to its end.
	Failure *Failure
}

// Failure is the first action of a step that failed. The step stops there, which
// leaves the evidence in the lab.
type Failure struct {
	Action course.Action
	// Err is a command's error, or why an expression has no value. It may be nil.
	Err error
	// Crashed is whether the code under study ended.
	Crashed bool
	// Events are the last ones before the failure.
	Events []state.Event
}

// Expected says what the failed action asked for.
func (f *Failure) Expected() string {
	switch {
	case f.Action.Never != "":
		return "never " + oneLine(f.Action.Never)
	case f.Action.Command() != "":
		return f.Action.Command()
	}
	return oneLine(f.Action.Expression())
}

func oneLine(source string) string { return strings.Join(strings.Fields(source), " ") }

// run is one step in progress.
type run struct {
	script *Script
	lab    *session.Lab
	files  engine.Files
	step   *course.Step
	abort  context.CancelCauseFunc

	latched *Outcome // guarded by the store's lock
}

var errLatched = errors.New("something that must never happen has happened")

// runStep returns an error only if the step could not be judged.
func (s *Script) runStep(parent context.Context, lab *session.Lab, files engine.Files, step *course.Step) (Outcome, error) {
	if step.Needs == course.NeedsKind {
		if err := lab.RunPods(parent); err != nil {
			return Outcome{}, err
		}
	}
	ctx, abort := context.WithCancelCause(parent)
	defer abort(nil)
	r := &run{script: s, lab: lab, files: files, step: step, abort: abort}

	actions := step.Actions()
	for i, action := range actions {
		if i == len(step.Setup) {
			lab.BeginStep()
		}
		var failure *Failure
		if action.Never != "" {
			defer lab.Store.Observe(s.expressions[action.Never].reads, r.latch(action))()
		} else {
			failure = r.act(ctx, action)
		}
		if parent.Err() != nil {
			return Outcome{}, context.Cause(parent)
		}
		var outcome *Outcome
		if lab.Store.Locked(func() { outcome = r.latched }); outcome != nil {
			// The latch may have cut a barrier short, and the picture should be complete.
			_ = lab.Settle(parent)
		} else if failure != nil {
			outcome = failed(failure, lab.State())
		}
		if outcome != nil {
			if err := lab.MachineFault(parent); err != nil {
				return Outcome{}, err
			}
			if fault.KindOf(outcome.Failure.Err) == fault.Environment {
				return Outcome{}, outcome.Failure.Err
			}
			outcome.Passed = slices.DeleteFunc(step.Checks(), func(check string) bool { return undecided(check, actions, i) })
			return *outcome, nil
		}
	}
	return Outcome{State: lab.State(), Passed: step.Checks()}, nil
}

// undecided reports whether a step that stopped at an action leaves check unproven.
func undecided(check string, actions []course.Action, stopped int) bool {
	for i, action := range actions {
		if action.Check == check && (i >= stopped || action.Never != "") {
			return true
		}
	}
	return false
}

func failed(failure *Failure, at *state.State) *Outcome {
	failure.Events = at.Events[max(0, len(at.Events)-shownEvents):]
	return &Outcome{State: at, Failure: failure}
}

// latch judges every state, since what must never be true may be so only briefly.
func (r *run) latch(action course.Action) func(*state.State) {
	return func(current *state.State) {
		if r.latched != nil {
			return
		}
		if violated, _ := r.script.expressions[action.Never].holds(current); violated {
			r.latched = failed(&Failure{Action: action}, r.lab.Store.Whole())
			r.abort(errLatched)
		}
	}
}

func (r *run) act(ctx context.Context, action course.Action) *Failure {
	var ok bool
	var err error
	switch {
	case action.Command() != "":
		args, _ := engine.Split(action.Command()) // Compile has checked it
		_, err = r.lab.Do(ctx, args, r.files)
		ok = err == nil || action.Try != "" && fault.KindOf(err) == fault.Failed
	case action.Settled != "":
		// Every command ends with the barrier, so the lab has settled already.
		ok, err = r.script.expressions[action.Settled].holds(r.lab.State())
	default:
		ok, err = r.eventually(ctx, r.script.expressions[action.Eventually])
	}
	// A story may crash its starter on purpose. An answer may never crash.
	if crash := r.lab.State().Code.Crash; crash != "" && (r.step.Exercise || !ok) {
		return &Failure{Action: action, Err: errors.New(crash), Crashed: true}
	}
	if !ok {
		return &Failure{Action: action, Err: err}
	}
	return nil
}

func (r *run) eventually(parent context.Context, condition expression) (bool, error) {
	patience := r.lab.Patience()
	ctx, cancel := r.lab.WithPatience(parent, patience, i18n.Errorf("it did not happen within %s", patience))
	defer cancel()
	for {
		current, changed := r.lab.Store.Current()
		if ok, _ := condition.holds(current); ok {
			err := r.lab.Settle(parent)
			return err == nil, err
		}
		if current.Code.Crash != "" {
			return false, nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return false, context.Cause(ctx)
		}
	}
}
