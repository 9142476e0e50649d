// Package explore runs a workload on a whole program, once for each fault at each point, and
// reports what goes wrong. It judges on the wire and the objects alone.
package explore

import (
	"cmp"
	"context"
	"regexp"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/schedule"
	"github.com/cplab/cplab/internal/model/secret"
	"github.com/cplab/cplab/internal/model/verdict"
	"github.com/cplab/cplab/internal/runner"
)

// The defaults of Options.
const (
	DefaultQuiet    = time.Second
	DefaultPatience = 10 * time.Second
)

// DefaultJobs is more than the cores, since a run mostly waits.
func DefaultJobs() int { return min(3*runtime.GOMAXPROCS(0), 12) }

// Options says what to explore, and how.
type Options struct {
	Command runner.Command
	// Local gives each lab a cluster of Kubernetes' own programs.
	Local bool
	// Jobs is how many schedules run at once.
	Jobs int
	// Quiet is how long the program must do nothing for an undisturbed step to count as finished.
	Quiet time.Duration
	// Patience is how long it may do nothing before a wrong state counts as final.
	Patience time.Duration
	// Budget, unless it is zero, is the time after which no more schedules are begun.
	Budget time.Duration
	// First begins no more schedules once there is a finding.
	First bool
	// Only, unless it is "", is the ID of the one schedule to run.
	Only string
	// Progress, unless it is nil, is told of each schedule that ends, one at a time.
	Progress func(done, planned, findings int)
}

// Report is what came of an exploration.
type Report struct {
	// Schedules counts those that were run, the undisturbed one included, out of Planned.
	Schedules int       `json:"schedules"`
	Planned   int       `json:"planned"`
	Findings  []Finding `json:"findings"`
	// Masked lists the fields, and the kinds with made-up names, that differ even with no fault.
	Masked []string `json:"masked"`
	Notes  []string `json:"notes"`
	// Results has each planned schedule, in order.
	Results []Result `json:"results"`
	// Moments are those of the schedule Only, and Detail gives the full message of an event in them.
	Moments []Moment               `json:"-"`
	Detail  func(seq int64) string `json:"-"`
}

// Result is what came of one schedule.
type Result struct {
	ID string `json:"id"`
	// Status is Failed only for the schedule of a finding. Reason says why one is Skipped.
	Status verdict.Status `json:"status"`
	Reason string         `json:"reason,omitempty"`
	// Seconds is how long its first run took, with its lab's start and end.
	Seconds float64 `json:"seconds"`
}

type explorer struct {
	Options
	scenario  *Scenario
	parts     []string
	reference *reference
	claims    bool // false once the undisturbed run has an early status, which would then end every run
	began     time.Time

	mu       sync.Mutex
	report   Report
	groups   map[string]*group // by signature
	controls map[control]func() (outcome, error)
}

// Explore returns what it has found so far even if ctx ends, beside the error.
func Explore(ctx context.Context, scenario *Scenario, options Options) (*Report, error) {
	options.Jobs, options.Quiet = cmp.Or(options.Jobs, DefaultJobs()), cmp.Or(options.Quiet, DefaultQuiet)
	options.Patience = max(cmp.Or(options.Patience, DefaultPatience), 2*options.Quiet)
	e := &explorer{
		Options: options, scenario: scenario, parts: scenario.parts(), claims: true, began: time.Now(),
		groups: map[string]*group{}, controls: map[control]func() (outcome, error){},
		report: Report{Findings: []Finding{}, Masked: []string{}, Notes: []string{}},
	}
	faults, err := e.learn(ctx)
	if err != nil || e.reference == nil {
		return &e.report, err
	}
	schedules := []*schedule.Fault{nil}
	for _, f := range faults {
		schedules = append(schedules, &f)
	}
	if e.Only != "" {
		schedules, err = e.only(ctx, schedules)
	} else if len(faults) == 0 {
		err = fault.Usage.Wrap(i18n.Errorf("there is nothing to disturb: in this scenario the program writes nothing, watches nothing, and no step changes an object"))
	}
	if err != nil {
		return &e.report, err
	}
	err = e.tryAll(ctx, schedules)
	e.conclude()
	return &e.report, err
}

// only picks the schedule Only, and prepares to judge it as a whole exploration would.
func (e *explorer) only(ctx context.Context, schedules []*schedule.Fault) ([]*schedule.Fault, error) {
	var ids []string
	for _, f := range schedules {
		ids = append(ids, idOf(f))
	}
	i := slices.Index(ids, e.Only)
	if i < 0 {
		return nil, fault.Unknown(i18n.T("schedule"), e.Only, ids)
	}
	if schedules[i] != nil {
		o, err := e.play(ctx, e.planFor(nil, 2*e.Quiet))
		if err != nil {
			return nil, err
		}
		e.claims = o.problem == nil
	}
	return schedules[i : i+1], nil
}

var portTaken = regexp.MustCompile(`(?i)address already in use|EADDRINUSE`)

// learn runs the scenario undisturbed until two runs have passed, and plans the faults. If it
// fails in the same way three times instead, that is the one finding, and there is no reference.
func (e *explorer) learn(ctx context.Context) ([]schedule.Fault, error) {
	const attempts, repeats = 7, 3
	var passed []outcome
	failures := map[string]int{}
	for runs := 0; len(passed) < 2; {
		outcomes := make([]outcome, min(e.Jobs, 2-len(passed)))
		group, groupCtx := errgroup.WithContext(ctx)
		for i := range outcomes {
			group.Go(func() (err error) {
				outcomes[i], err = e.play(groupCtx, plan{patience: e.Patience})
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
		for _, o := range outcomes {
			runs++
			switch p := o.problem; {
			case p == nil:
				passed = append(passed, o)
			case p.kind == Crash && len(outcomes) > 1 && slices.ContainsFunc(p.state.Program.Log, portTaken.MatchString):
				e.Jobs, e.report.Notes = 1, []string{i18n.T("The program listens on a fixed port, so schedules run one at a time. Turn its metrics and health ports off, and they run side by side.")}
			case p.kind == Crash && p.step == 0 && !p.state.Program.Connected:
				return nil, neverConnected(p.state)
			default:
				if failures[p.signature()]++; failures[p.signature()] == repeats {
					e.failUndisturbed(o)
					return nil, nil
				}
			}
		}
		if runs >= attempts && len(passed) < 2 {
			return nil, fault.Environment.Wrap(i18n.Errorf("the scenario goes differently each time, even with no fault; try it under cplab run"))
		}
	}
	if len(failures) > 0 {
		e.report.Notes = append(e.report.Notes, i18n.T("An undisturbed run failed, but not each time, so that is no finding."))
	}
	e.reference = newReference(passed[0].steps, passed[1].steps, e.scenario.ignore)
	var steps [2][]schedule.Step
	for i := range steps {
		for _, rest := range passed[i].steps {
			steps[i] = append(steps[i], rest.Step)
		}
	}
	e.report.Notes = append(e.report.Notes, blindSpots(steps[0])...)
	return schedule.Exhaust(steps[0], steps[1]), nil
}

// blindSpots says what a pass does not vouch for, given the steps of an undisturbed run.
func blindSpots(steps []schedule.Step) []string {
	var writes []schedule.Write
	for _, step := range steps {
		writes = append(writes, step.Writes...)
	}
	switch {
	case len(writes) == 0:
		return []string{i18n.T("The program wrote nothing in this scenario, so a pass says only that it did not crash or break an expectation.")}
	case slices.ContainsFunc(writes, func(w schedule.Write) bool { return w.Call.Resource == secret.Resource }):
		return []string{i18n.T("The program writes Secrets. Their keys were compared, and their values were not checked, since the lab keeps none.")}
	}
	return nil
}

func (e *explorer) failUndisturbed(o outcome) {
	r := &e.report
	r.Schedules, r.Planned, r.Moments, r.Detail = 1, 1, o.moments, o.detail
	r.Findings, r.Results = []Finding{newFinding(nil, o, e.Patience)}, []Result{{ID: Undisturbed, Status: verdict.Failed}}
	r.Notes = append(r.Notes, i18n.T("No fault was tried, since the scenario fails without any."))
}

func (e *explorer) tryAll(ctx context.Context, schedules []*schedule.Fault) error {
	e.report.Planned = len(schedules)
	for _, f := range schedules {
		e.report.Results = append(e.report.Results, Result{ID: idOf(f), Status: verdict.Skipped, Reason: i18n.T("not run")})
	}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(e.Jobs)
	for i, f := range schedules {
		if f == nil { // by itself, since it decides what the others look for
			if err := e.try(ctx, i, nil); err != nil {
				return err
			}
			e.claims = e.confirmed() == 0
			continue
		}
		group.Go(func() error {
			if groupCtx.Err() != nil || e.Budget > 0 && time.Since(e.began) > e.Budget || e.First && e.confirmed() > 0 {
				return nil
			}
			return e.try(groupCtx, i, f)
		})
	}
	return cmp.Or(group.Wait(), context.Cause(ctx))
}

// try runs one schedule, and records its result.
func (e *explorer) try(ctx context.Context, index int, f *schedule.Fault) error {
	began := time.Now()
	o, err := e.play(ctx, e.planFor(f, 2*e.Quiet))
	result := Result{ID: idOf(f), Status: verdict.Passed, Seconds: float64(time.Since(began).Milliseconds()) / 1000}
	if err == nil && o.problem != nil {
		o, err = e.investigate(ctx, index, f, o)
	}
	if err != nil {
		return err
	}
	if o.skipped != "" || o.problem != nil { // conclude knows which of the latter are findings
		result.Status, result.Reason = verdict.Skipped, o.skipped
	}
	findings := e.confirmed()
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.report.Results[index] = result; e.Only != "" {
		e.report.Moments, e.report.Detail = o.moments, o.detail
	}
	if e.report.Schedules++; e.Progress != nil {
		e.Progress(e.report.Schedules, e.report.Planned, findings)
	}
	return nil
}

func (e *explorer) planFor(f *schedule.Fault, patience time.Duration) plan {
	return plan{fault: f, reference: e.reference, patience: patience, claims: e.claims}
}
