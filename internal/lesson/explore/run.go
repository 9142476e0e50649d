package explore

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/engine/program"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/model/schedule"
	"github.com/cplab/cplab/internal/model/state"
)

const (
	// glance is the quiet that suffices once a step has come to the expected state. To go on too
	// soon is only another order of events, which a right program survives.
	glance = 25 * time.Millisecond
	// lastLook is the least quiet at the end of a run, where nothing later would show more.
	lastLook = 250 * time.Millisecond
	// keptStates bounds the passing states of a step in which an early claim is looked for.
	keptStates = 300
)

// plan is how one run goes.
type plan struct {
	// fault is nil for an undisturbed run.
	fault *schedule.Fault
	// reference is what to compare with. With none, the run learns: it waits out each step.
	reference *reference
	// patience is the quiet after which what has not happened is given up.
	patience time.Duration
	// lingers makes a run that learns wait out its patience at the step lingerAt, and end there.
	lingers  bool
	lingerAt int
	// claims is whether to look for a status that comes too early.
	claims bool
}

// outcome is what came of a run. With no problem and no reason to skip, it passed.
type outcome struct {
	problem *problem
	skipped string
	starved bool // that is why it was skipped
	steps   []checkpoint
	moments []Moment
	detail  func(seq int64) string
}

// problem is something wrong that one run showed.
type problem struct {
	kind Kind
	step int
	// subject is the object, or the expression.
	subject     string
	differences []schedule.Difference
	state       *state.State
	since       int64 // the last event before those that matter
}

// errOver ends a run whose outcome is known.
var errOver = errors.New("the run is over")

// run is one play of a scenario in a clean lab.
type run struct {
	Options
	plan
	outcome
	scenario *Scenario
	lab      *session.Lab

	step      int
	disturbed bool     // the fault has been armed
	focus     []string // the only objects to compare, unless it is nil
	since     int64
	broken    atomic.Pointer[problem] // the first never that came true

	// The store's lock guards these.
	passing   []map[string]state.Object
	suspended bool         // the lab is itself doing what a never may forbid
	valued    map[int]bool // the nevers that have had a value, by line
}

// play returns an error only if the run could not be judged. Once the scenario is known to work,
// an error is the machine's, and the run is repeated.
func (e *explorer) play(ctx context.Context, p plan) (outcome, error) {
	const attempts = 3
	for attempt := 1; ; attempt++ {
		o, err := e.playOnce(ctx, p)
		if err == nil && o.problem.deposed() {
			if attempt < attempts {
				continue
			}
			return e.giveUp(o)
		}
		if err == nil || ctx.Err() != nil || e.reference == nil {
			return o, err
		}
		if attempt == attempts {
			return o, fault.Environment.Wrap(i18n.Errorf("a lab failed %d times in a row; try fewer --jobs: %v", attempts, err))
		}
	}
}

// deposed reports whether the program ended because it could not renew its Lease. No fault touches a Lease.
func (p *problem) deposed() bool {
	return p != nil && p.kind == Crash && script.LostLease(p.state)
}

// giveUp is the outcome of a run whose program was deposed each time.
func (e *explorer) giveUp(last outcome) (outcome, error) {
	reason := i18n.Errorf("the program kept losing its Lease, as on a machine that is too busy; try fewer --jobs, or no leader election")
	if e.reference == nil {
		return outcome{}, fault.Environment.Wrap(reason)
	}
	return outcome{skipped: reason.Error(), starved: true, moments: last.moments, detail: last.detail}, nil
}

func (e *explorer) playOnce(ctx context.Context, p plan) (outcome, error) {
	lab, err := session.Start(ctx, session.Options{
		Parts: e.parts, Local: e.Local, Program: &program.Options{Command: e.Command},
	})
	if err != nil {
		return outcome{}, err
	}
	defer lab.Close()
	r := &run{Options: e.Options, scenario: e.scenario, plan: p, lab: lab, valued: map[int]bool{}}
	if e.Only != "" {
		r.detail = lab.Store.Detail
	}
	if err = r.playSteps(ctx); errors.Is(err, errOver) {
		err = nil
	}
	return r.outcome, err
}

func (r *run) playSteps(ctx context.Context) error {
	for _, setup := range r.scenario.setup {
		if _, err := r.lab.Do(ctx, setup.args, r.scenario.files); err != nil && setup.Try == "" {
			return r.badStep(setup, err)
		}
	}
	// The lab follows Namespaces only once it is asked about them.
	if _, err := r.lab.Do(ctx, []string{"object", "get", "namespaces"}, r.scenario.files); err != nil {
		return err
	}
	if r.claims {
		r.lab.Store.Observe(state.ShareCluster, func(s *state.State) {
			if len(r.passing) < keptStates && !r.suspended {
				r.passing = append(r.passing, s.Objects)
			}
		})
	}
	for r.step = range r.scenario.steps {
		if err := r.playStep(ctx, r.scenario.steps[r.step]); err != nil {
			return err
		}
	}
	return r.unvalued()
}

func (r *run) playStep(ctx context.Context, s step) error {
	r.lab.Store.Locked(func() {
		if r.passing = nil; !r.disturbed {
			r.since = r.lab.Store.LastSeq()
		}
	})
	r.lab.TakeWrites() // so that those taken later are this step's
	within := r.fault != nil && r.fault.At <= r.step && r.step <= r.fault.Until
	if within && r.step == r.fault.At {
		if err := r.arm(ctx); err != nil {
			return err
		}
	}
	// Before the command, so that nothing the program does at its start escapes them.
	if r.step == 0 {
		r.forbid(s)
	}
	failure := r.do(ctx, s.args...)
	switch {
	case failure == nil:
	case errors.Is(failure, errOver) || ctx.Err() != nil || fault.KindOf(failure) == fault.Environment || r.step == 0:
		return failure
	case r.fault == nil && r.reference == nil && s.Try == "":
		return r.badStep(s, failure)
	}
	if expected := r.reference != nil && r.reference.steps[r.step].failed; expected != (failure != nil) && (r.reference != nil || s.Try == "") {
		return r.skip(i18n.T("step %d goes otherwise than in the undisturbed run: %v", r.step, failure))
	}
	if within {
		if err := r.disturb(ctx); err != nil {
			return err
		}
	}
	rest := checkpoint{failed: failure != nil}
	if !within || r.step == r.fault.Until {
		if err := r.settle(ctx, s, &rest); err != nil {
			return err
		}
	}
	if r.steps = append(r.steps, rest); r.step > 0 {
		r.forbid(s)
	}
	if r.lingers && r.step == r.lingerAt || within && r.fault.Way == schedule.Recreate {
		return errOver
	}
	return r.checkNevers()
}

func (r *run) badStep(s step, err error) error {
	if fault.KindOf(err) == fault.Environment || errors.Is(err, context.Canceled) {
		return err
	}
	return textfile.Errorf(r.scenario.name, s.Line, "%s: %v", s.Command(), err)
}

// do runs a lab command, which is then a line of the run's schedule.
func (r *run) do(ctx context.Context, args ...string) error {
	if len(r.moments) > 0 {
		r.moments[len(r.moments)-1].State = r.lab.State()
	}
	_, err := r.lab.Do(ctx, args, r.scenario.files)
	now := r.lab.State()
	r.moments = append(r.moments, Moment{Command: now.Command.Line, State: now})
	if now.Code.Crash != "" {
		return r.fail(&problem{kind: Crash, state: now})
	}
	return err
}

func (r *run) fail(p *problem) error {
	p.step, p.since, r.problem = r.step, r.since, p
	r.moments[len(r.moments)-1].State = p.state
	return errOver
}

func (r *run) skip(reason string) error {
	r.skipped = reason
	return errOver
}

// await ends the run if the program crashes, or a never comes true.
func (r *run) await(ctx context.Context, wish program.Wish) (program.Result, error) {
	if until := wish.Until; until != nil {
		wish.Until = func(s *state.State) bool { return r.broken.Load() != nil || until(s) }
	}
	wish.Rewrites = program.RestlessWrites
	result, err := r.lab.Program.Await(ctx, wish)
	switch {
	case err != nil:
		return result, err
	case result.State.Code.Crash != "":
		return result, r.fail(&problem{kind: Crash, state: result.State})
	}
	return result, r.checkNevers()
}

// forbid starts judging a step's nevers, on every state to the end of the run.
func (r *run) forbid(s step) {
	for _, e := range s.expect {
		if e.Never == "" {
			continue
		}
		r.lab.Store.Observe(e.Reads(), func(now *state.State) {
			violated, err := e.Holds(now)
			if r.valued[e.Line] = r.valued[e.Line] || err == nil; violated && !r.suspended && r.broken.Load() == nil {
				r.broken.Store(&problem{kind: Expectation, subject: e.words(), state: r.lab.Store.Whole()})
			}
		})
	}
}

func (r *run) checkNevers() error {
	if p := r.broken.Load(); p != nil {
		return r.fail(p)
	}
	return nil
}

// unvalued refuses a never that had no value in any state of an undisturbed run, since it could not fail.
func (r *run) unvalued() (err error) {
	r.lab.Store.Locked(func() {
		for line, valued := range r.valued {
			if !valued && r.reference == nil && r.fault == nil {
				err = textfile.Errorf(r.scenario.name, line, "%s", i18n.T("this never had no value in any state, so it checks nothing; look at the names in it"))
			}
		}
	})
	return err
}

func (e expectation) words() string {
	source := strings.Join(strings.Fields(e.Expression()), " ")
	if e.Never != "" {
		return "never " + source
	}
	return source
}

// unmet returns the first of a step's expectations that is false. With no view of the program's
// queue, settled can only mean eventually.
func (s step) unmet(now *state.State) (_ expectation, found bool) {
	i := slices.IndexFunc(s.expect, func(e expectation) bool {
		holds, _ := e.Holds(now)
		return e.Never == "" && !holds
	})
	if i < 0 {
		return expectation{}, false
	}
	return s.expect[i], true
}
