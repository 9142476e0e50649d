package script

import (
	"context"
	"errors"
	"maps"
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
	// Flooded is whether it made too many events for the action to be judged.
	Flooded bool
	// Events are the last ones before the failure.
	Events []state.Event
	// After is the last command that was run.
	After course.Action

	// Standard names the standard check that has failed, if one has, and Observed says how, in Markdown.
	Standard string
	Observed []string
	// Fault is the last one that the lab had injected, or nil.
	Fault *Disturbance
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

	nevers []course.Action // those in force

	// The store's lock guards these.
	latched   *Outcome
	evaluated map[string]bool // the nevers that have had a value, by source
}

// watcher takes part in a run of an exercise.
type watcher interface {
	// judges reports whether an expectation counts in this run.
	judges(course.Action, expression) bool
	// before and after surround each command, whose index they are given. after returns
	// the failure that counts, or that the run has passed and need not go on.
	before(context.Context, int) error
	after(context.Context, int, course.Action, *Failure) (_ *Failure, done bool)
}

var errLatched = errors.New("something that must never happen has happened")

// runStep returns an error only if the step could not be judged.
func (s *Script) runStep(ctx context.Context, lab *session.Lab, files engine.Files, step *course.Step) (Outcome, error) {
	return s.runWatched(ctx, lab, files, step, nil)
}

// runWatched is runStep with a watcher, which may be nil.
func (s *Script) runWatched(parent context.Context, lab *session.Lab, files engine.Files, step *course.Step, w watcher) (Outcome, error) {
	if step.Needs == course.NeedsKind {
		if err := lab.RunPods(parent); err != nil {
			return Outcome{}, err
		}
	}
	ctx, abort := context.WithCancelCause(parent)
	defer abort(nil)
	r := &run{script: s, lab: lab, files: files, step: step, abort: abort, evaluated: map[string]bool{}}

	actions := step.Actions()
	setup := len((&course.Step{Setup: step.Setup}).Actions())
	var lastCommand course.Action
	for i, action := range actions {
		if i == setup {
			lab.BeginStep()
		}
		var failure *Failure
		var done bool
		if action.Command() != "" {
			lastCommand = action
		}
		switch condition := s.expressions[action.Expression()]; {
		case w != nil && action.Command() != "":
			if err := w.before(parent, i); err != nil {
				return Outcome{}, err
			}
			failure, done = w.after(parent, i, action, r.act(ctx, action))
		case w != nil && !w.judges(action, condition):
		case action.Never != "":
			r.nevers = append(r.nevers, action)
			defer lab.Store.Observe(condition.reads, r.latch(action))()
		default:
			failure = r.act(ctx, action)
		}
		if failure == nil {
			failure = r.lookBack()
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
			outcome.Failure.After = lastCommand
			outcome.Passed = slices.DeleteFunc(step.Checks(), func(check string) bool { return undecided(check, actions, i) })
			return *outcome, nil
		}
		if done {
			return Outcome{State: lab.State()}, nil
		}
	}
	return Outcome{State: lab.State(), Passed: step.Checks()}, r.unevaluated()
}

// unevaluated fails if a never has had no value in any state, since it could not have failed.
func (r *run) unevaluated() (err error) {
	r.lab.Store.Locked(func() {
		if i := slices.IndexFunc(r.nevers, func(a course.Action) bool { return !r.evaluated[a.Never] }); i >= 0 {
			never := r.nevers[i]
			err = r.script.Errorf(never.Line, "%w: this never had no value in any state, so it checked nothing: %s", ErrLesson, oneLine(never.Never))
		}
	})
	return err
}

// lookBack judges the nevers that read events on all of them. A latch sees only the timeline.
func (r *run) lookBack() *Failure {
	for _, never := range r.nevers {
		if condition := r.script.expressions[never.Never]; condition.reads&state.ShareEvents != 0 {
			if violated, err := r.holds(condition); violated || errors.Is(err, floodError{}) {
				return &Failure{Action: never, Err: err, Flooded: !violated}
			}
		}
	}
	return nil
}

// floodError is why an expression over the events has no value once some are lost.
type floodError struct{}

func (floodError) Error() string {
	return i18n.T("there were more than %d events, which is too many to judge", state.HistorySize)
}

// holds evaluates a condition now, on every event that there has been.
func (r *run) holds(condition expression) (bool, error) {
	if condition.reads&state.ShareEvents == 0 {
		return condition.holds(r.lab.State())
	}
	current, complete := r.lab.Store.History()
	if !complete {
		return false, floodError{}
	}
	return condition.holds(current)
}

// filesFor returns the lesson's files, with an action's values in the fixtures.
func (r *run) filesFor(action course.Action) engine.Files {
	if len(action.Values) == 0 {
		return r.files
	}
	files := engine.Files{Dir: r.files.Dir, Lesson: maps.Clone(r.files.Lesson)}
	for name, file := range files.Lesson {
		if file.Path == name { // the exercise's own files have their folder in their paths
			files.Lesson[name] = engine.File{Path: name, Data: []byte(action.Values.Fill(string(file.Data)))}
		}
	}
	return files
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
		violated, err := r.script.expressions[action.Never].holds(current)
		if err == nil {
			r.evaluated[action.Never] = true
		}
		if violated {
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
		_, err = r.lab.Do(ctx, args, r.filesFor(action))
		ok = err == nil || action.Try != "" && fault.KindOf(err) == fault.Failed
	case action.Settled != "":
		// Every command ends with the barrier, so the lab has settled already.
		ok, err = r.holds(r.script.expressions[action.Settled])
	case r.script.Project:
		ok, err = r.expect(ctx, action)
	default:
		ok, err = r.eventually(ctx, r.script.expressions[action.Eventually])
	}
	// A story may crash its starter on purpose. An answer may never crash.
	if now := r.lab.State(); now.Code.Crash != "" && (r.step.Exercise || !ok) {
		crash := strings.Join(append([]string{now.Code.Crash}, now.Program.LastWords()...), "\n") + refusedPort(now.Program)
		return &Failure{Action: action, Err: errors.New(crash), Crashed: true}
	}
	if !ok {
		return &Failure{Action: action, Err: err, Flooded: errors.Is(err, floodError{})}
	}
	return nil
}

func (r *run) eventually(parent context.Context, condition expression) (bool, error) {
	patience := r.lab.Patience()
	ctx, cancel := r.lab.WithPatience(parent, patience, i18n.Errorf("it did not happen within %s", patience))
	defer cancel()
	for {
		current, changed := r.lab.Store.Current()
		if ok, _ := r.holds(condition); ok {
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
