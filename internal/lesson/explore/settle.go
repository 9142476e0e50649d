package explore

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine/program"
	"github.com/cplab/cplab/internal/model/schedule"
	"github.com/cplab/cplab/internal/model/state"
)

// settle waits until a step has come to rest, and judges it.
func (r *run) settle(ctx context.Context, s step, rest *checkpoint) error {
	wait := r.converge
	if r.reference == nil {
		wait = r.learn
	}
	result, err := wait(ctx, s, rest)
	if err != nil {
		return err
	}
	now := result.State
	rest.objects, rest.facts = now.Objects, factsOf(now.Objects, now.Registry)
	if result.End == program.Restless {
		return r.fail(&problem{kind: NeverQuiet, subject: result.Activity.Busiest, state: now})
	}
	for kind, count := range now.Counts {
		if count > state.SampleSize && kind != "event" {
			if r.reference != nil {
				return r.fail(&problem{kind: NeverQuiet, subject: kind, state: now})
			}
			return fault.Usage.Wrap(i18n.Errorf("the scenario makes %d objects of the kind %s, and explore compares at most %d; make it smaller", count, kind, state.SampleSize))
		}
	}
	e, unmet := s.unmet(now)
	differences := r.differences(rest.facts)
	if orphans := outlived(now.Objects); len(orphans) > 0 && r.disturbed && (unmet || len(differences) > 0) {
		return r.skip(i18n.T("%s waits for a garbage collector; try --cluster local", orphans[0]))
	}
	switch {
	case unmet:
		return r.fail(&problem{kind: Expectation, subject: e.words(), state: now})
	case len(differences) > 0 && r.disturbed:
		return r.fail(&problem{kind: DifferentState, differences: differences, state: now})
	case len(differences) > 0: // no fault has done this
		r.reference.mask(r.step, rest.facts)
	}
	var passing []map[string]state.Object
	r.lab.Store.Locked(func() { passing = r.passing })
	for _, objects := range passing {
		if key, lacking := r.reference.earlyClaim(r.step, objects); key != "" {
			return r.fail(&problem{kind: EarlyStatus, subject: key, differences: lacking, state: now})
		}
	}
	return nil
}

// differences are those from the reference, if there is one and the step can be compared.
func (r *run) differences(facts schedule.Facts) []schedule.Difference {
	if r.reference == nil || !r.reference.steps[r.step].Calm {
		return nil
	}
	return slices.DeleteFunc(r.reference.differences(r.step, facts), func(d schedule.Difference) bool {
		object, _ := splitFact(d.Fact)
		return r.focus != nil && !slices.Contains(r.focus, object)
	})
}

// converge waits for the state that the undisturbed run had, which is prompt for a right program.
func (r *run) converge(ctx context.Context, s step, _ *checkpoint) (program.Result, error) {
	expected, quiet := r.reference.steps[r.step], glance
	// A program that has just been restarted has its first round to do, which may write nothing.
	restarted := r.fault != nil && r.fault.Until == r.step && (r.fault.Way == schedule.Kill || r.fault.Way == schedule.Down)
	// A round that is still to come would do the work of the events that are about to be lost.
	beforeExpiry := r.fault != nil && r.fault.At == r.step+1 && r.fault.Way == schedule.Expire
	if restarted || beforeExpiry || r.step == len(r.scenario.steps)-1 {
		quiet = max(lastLook, r.pace(r.reference.pause()))
	}
	if !expected.Calm {
		quiet = r.Quiet
	}
	var judged int64
	var met bool
	return r.await(ctx, program.Wish{Quiet: quiet, Patience: r.patience, Until: func(now *state.State) bool {
		if now.Revision != judged {
			_, unmet := s.unmet(now)
			open := watched(now)
			watching := now.Program.Connected && !slices.ContainsFunc(expected.Watched, func(resource string) bool { return !slices.Contains(open, resource) })
			judged, met = now.Revision, watching && !unmet && len(r.differences(factsOf(now.Objects, now.Registry))) == 0
		}
		return met
	}})
}

// learn waits a step out, since nothing is known of where it leads.
func (r *run) learn(ctx context.Context, s step, rest *checkpoint) (result program.Result, err error) {
	wish := program.Wish{Quiet: r.Quiet, Patience: r.patience, Until: func(now *state.State) bool {
		_, unmet := s.unmet(now)
		return now.Program.Connected && !unmet
	}}
	if r.lingers && r.step == r.lingerAt {
		wish.Quiet = r.patience
	}
	// A program that has not answered the user at all may be one that polls.
	for range 2 {
		if result, err = r.await(ctx, wish); err != nil {
			return result, err
		}
		writes, changes := r.lab.TakeWrites()
		rest.Writes, rest.Changes, rest.pause = append(rest.Writes, writes...), append(rest.Changes, changes...), max(rest.pause, result.Pause)
		if len(rest.Writes) > 0 || len(rest.Changes) == 0 || result.End != program.Granted {
			break
		}
	}
	if now := result.State; !now.Program.Connected && now.Code.Running {
		return result, neverConnected(now)
	}
	rest.Watched, rest.Calm = watched(result.State), schedule.Calm(result.State) && result.State.Code.Running
	return result, nil
}

func watched(s *state.State) (resources []string) {
	for _, w := range s.Program.Watches {
		if w.Open {
			resources = append(resources, w.Resource)
		}
	}
	return resources
}

func neverConnected(s *state.State) error {
	lines := []string{i18n.T("the program made no request to the lab's cluster; it must read the file that KUBECONFIG names")}
	if s.Code.Crash != "" { // its last words say why
		lines = []string{i18n.T("the program made no request to the lab's cluster"), s.Code.Crash}
	}
	return fault.Usage.Wrap(errors.New(strings.Join(append(lines, s.Program.LastWords()...), "\n")))
}
