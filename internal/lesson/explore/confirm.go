package explore

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/schedule"
	"github.com/cplab/cplab/internal/model/verdict"
)

// suspect is a schedule whose run has shown a problem.
type suspect struct {
	index int
	fault *schedule.Fault
	outcome
}

// shorter orders schedules by the step at which they fail, then by their commands.
func (s suspect) shorter(other suspect) bool {
	return cmp.Or(cmp.Compare(s.problem.step, other.problem.step), cmp.Compare(len(s.moments), len(other.moments)), cmp.Compare(s.index, other.index)) < 0
}

// group is the schedules that show one problem. The explorer's lock guards it.
type group struct {
	turn     sync.Mutex // held while one of them is confirmed
	shortest *suspect   // of those that are confirmed
	members  []int
}

// investigate returns an outcome with a problem only if that, or one like it, is a finding.
func (e *explorer) investigate(ctx context.Context, index int, f *schedule.Fault, first outcome) (outcome, error) {
	first, err := e.excuse(ctx, f, first, false)
	if err != nil || first.problem == nil {
		return first, err
	}
	s := suspect{index, f, first}
	g := e.groupOf(s.problem)
	g.turn.Lock()
	defer g.turn.Unlock()
	e.mu.Lock()
	known := g.shortest != nil && g.shortest.shorter(s)
	e.mu.Unlock()
	if !known {
		if s.outcome, err = e.confirm(ctx, f, first); err != nil || s.problem == nil {
			return s.outcome, err
		}
		g = e.groupOf(s.problem)
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if g.members = append(g.members, index); !known && (g.shortest == nil || s.shorter(*g.shortest)) {
		g.shortest = &s
	}
	return s.outcome, nil
}

func (e *explorer) groupOf(p *problem) *group {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.groups[p.signature()] == nil {
		e.groups[p.signature()] = &group{}
	}
	return e.groups[p.signature()]
}

// confirm runs a schedule again with all the patience, and then a third time. A program that was
// only slow passes here.
func (e *explorer) confirm(ctx context.Context, f *schedule.Fault, first outcome) (outcome, error) {
	if first.problem.kind == DifferentState && e.Jobs > 1 {
		var beside sync.WaitGroup
		defer beside.Wait()
		beside.Go(func() { _, _ = e.control(ctx, control{until: first.problem.step}) }) // excuse asks for it again
	}
	patient, err := e.play(ctx, e.planFor(f, e.Patience))
	if err == nil {
		patient, err = e.excuse(ctx, f, patient, true)
	}
	if err != nil || patient.problem == nil {
		return patient, err
	}
	// Twice, if the hasty first run stopped at something else.
	repeats := 1
	if first.problem.signature() != patient.problem.signature() {
		repeats = 2
	}
	for range repeats {
		patience := 2 * e.Quiet
		if repeats > 1 {
			patience = e.Patience
		}
		again, err := e.play(ctx, e.planFor(f, patience))
		if err == nil {
			again, err = e.excuse(ctx, f, again, true)
		}
		if err != nil || again.problem == nil || again.problem.signature() != patient.problem.signature() {
			again.problem, again.skipped = nil, i18n.T("it showed a problem (%s), but not each time", patient.problem.kind)
			return again, err
		}
	}
	return patient, nil
}

// control is a run that shows what else a right program may come to. With blind, the program is
// down from the step at to the step until. Otherwise it is undisturbed, and is given all the
// patience at the step until.
type control struct {
	blind     bool
	at, until int
}

func (e *explorer) control(ctx context.Context, c control) (outcome, error) {
	e.mu.Lock()
	if e.controls[c] == nil {
		p := plan{patience: e.Patience, lingers: true, lingerAt: c.until}
		if c.blind {
			p = plan{patience: e.Patience, fault: &schedule.Fault{Way: schedule.Down, At: c.at, Until: c.until}}
		}
		e.controls[c] = sync.OnceValues(func() (outcome, error) { return e.play(ctx, p) })
	}
	once := e.controls[c]
	e.mu.Unlock()
	return once()
}

// excuse takes from an outcome the differences that are no fault of the program's: those of a
// program that never saw a state which the user had already replaced, and, if it is thorough,
// those that time alone brings.
func (e *explorer) excuse(ctx context.Context, f *schedule.Fault, o outcome, thorough bool) (outcome, error) {
	p := o.problem
	if p == nil || p.kind != DifferentState {
		return o, nil
	}
	if f.Until > f.At {
		blind, err := e.control(ctx, control{blind: true, at: f.At, until: f.Until})
		if err != nil || blind.starved {
			return blind, err
		}
		if p.step < len(blind.steps) {
			p.differences = slices.DeleteFunc(p.differences, func(d schedule.Difference) bool { return blind.steps[p.step].facts[d.Fact] == d.Got })
		}
	}
	if thorough && len(p.differences) > 0 {
		lingering, err := e.control(ctx, control{until: p.step})
		if err != nil {
			return o, err
		}
		if p.step >= len(lingering.steps) {
			o.problem, o.skipped = nil, i18n.T("it could not be compared, since an undisturbed run failed")
			return o, nil
		}
		e.reference.mask(p.step, lingering.steps[p.step].facts)
	}
	if p.differences = e.reference.unmasked(p.step, p.differences); len(p.differences) == 0 {
		o.problem = nil
	}
	return o, nil
}

// confirmed counts the findings so far.
func (e *explorer) confirmed() (count int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, g := range e.groups {
		if g.shortest != nil {
			count++
		}
	}
	return count
}

// conclude turns the groups into findings, once no run is under way.
func (e *explorer) conclude() {
	groups := slices.DeleteFunc(slices.Collect(maps.Values(e.groups)), func(g *group) bool { return g.shortest == nil })
	slices.SortFunc(groups, func(a, b *group) int { return cmp.Compare(a.shortest.index, b.shortest.index) })
	results := e.report.Results
	for _, g := range groups {
		// A later undisturbed run may have shown that these fields vary by themselves.
		p := g.shortest.problem
		varies := len(p.differences) > 0 && len(e.reference.unmasked(p.step, p.differences)) == 0
		finding := newFinding(g.shortest.fault, g.shortest.outcome, e.Patience)
		for _, i := range slices.Sorted(slices.Values(g.members)) {
			switch {
			case varies:
				results[i].Reason = i18n.T("what differed also differs with no fault")
			case i == g.shortest.index:
				results[i].Status = verdict.Failed
			default:
				results[i].Reason, finding.Also = i18n.T("it showed the same as %s", finding.ID), append(finding.Also, results[i].ID)
			}
		}
		if !varies {
			e.report.Findings = append(e.report.Findings, finding)
		}
	}
	e.report.Masked = append(e.report.Masked, e.reference.maskedFields()...)
}
