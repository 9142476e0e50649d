package script

import (
	"context"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/model/schedule"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/model/verdict"
)

// recorder watches an undisturbed run, for what a replay needs to know. Its slices are by action.
type recorder struct {
	lesson *course.Lesson
	lab    *session.Lab

	points  []schedule.Point
	facts   []schedule.Facts // nil where the lab was not calm
	updated map[string]bool  // the resources that the code updates or patches
	lastSeq int64
	// harm is the first breach of an invariant. The run goes on, since a check of the
	// lesson's own may have better words for it.
	harm *Outcome
}

func newRecorder(e exam, lab *session.Lab) *recorder {
	actions := len(e.step.Actions())
	return &recorder{
		lesson: e.script.Lesson, lab: lab, updated: map[string]bool{},
		points: make([]schedule.Point, actions), facts: make([]schedule.Facts, actions),
	}
}

func (r *recorder) judges(course.Action, expression) bool { return true }

func (r *recorder) before(context.Context, int) error { return nil }

func (r *recorder) after(ctx context.Context, i int, action course.Action, failure *Failure) (*Failure, bool) {
	if failure != nil || !r.lesson.IsGo() {
		return failure, false
	}
	calls := r.lab.Tally(ctx).Calls
	current, _ := r.lab.Store.History()
	if breach := harm(r.lesson, current); breach != nil && r.harm == nil {
		breach.Action, breach.After = action, action
		r.harm = failed(breach, r.lab.State())
	}
	// Faults on top of the script's own could make the lab take a key for stuck.
	disturbed := slices.ContainsFunc(current.Events, func(e state.Event) bool { return e.Injected && e.LastSeq > r.lastSeq })
	for _, event := range current.Events {
		r.lastSeq = max(r.lastSeq, event.LastSeq)
	}
	for _, call := range calls {
		if call.Verb == "update" || call.Verb == "patch" {
			r.updated[strings.TrimSuffix(call.Resource, "/status")] = true
		}
	}
	if !schedule.Calm(current) {
		return nil, false
	}
	r.facts[i] = schedule.FactsOf(current)
	if disturbed || action.Try != "" && current.Command.Error != "" {
		return nil, false
	}
	words := strings.Fields(action.Command())
	switch name := strings.Join(words[:min(len(words), 2)], " "); {
	case current.Queue.Started:
		r.points[i] = schedule.Point{Calls: calls}
	case name == "xds publish" || name == "xds move":
		r.points[i] = schedule.Point{Calls: calls, Caller: name}
	}
	return nil, false
}

// schedules returns the replays that the lesson calls for. One with no faults has only bystanders.
func (r *recorder) schedules() []schedule.Schedule {
	switch {
	case r.lesson.Requires(verdict.CheckHandlesErrors):
		return schedule.Cover(r.points)
	case len(r.updated) > 0:
		return []schedule.Schedule{nil}
	}
	return nil
}

// keepShared forgets the facts that differ even with no fault.
func (r *recorder) keepShared(other *recorder) {
	for i, facts := range r.facts {
		r.facts[i] = facts.Shared(other.facts[i])
	}
}

// replayer runs the script again, amid faults and bystanders.
type replayer struct {
	lesson *course.Lesson
	lab    *session.Lab
	seen   *recorder
	faults schedule.Schedule

	fired  *Disturbance    // the latest
	marked map[string]bool // the objects that have bystanders, by UID
}

// Disturbance is a fault that has made calls fail.
type Disturbance struct {
	Call   schedule.Call
	Times  int
	During string // a command
}

// judges leaves out what a retry rightly changes: counts of requests and events, and
// whatever is expected at one moment. The facts stand in for those.
func (r *replayer) judges(action course.Action, e expression) bool {
	return action.Settled == "" && e.reads&(state.ShareAPI|state.ShareEvents) == 0
}

func (r *replayer) before(ctx context.Context, i int) error {
	r.lab.Tally(ctx)
	if fault, ok := r.faults.At(i); ok {
		return r.lab.Arm(ctx, fault)
	}
	return nil
}

func (r *replayer) after(ctx context.Context, i int, action course.Action, failure *Failure) (_ *Failure, done bool) {
	fault, _ := r.faults.At(i)
	if times := r.lab.Tally(ctx).Failed; times > 0 {
		r.fired = &Disturbance{Call: fault.Call, Times: times, During: action.Command()}
		if told := r.seen.points[i].Caller != "" && r.lab.State().Command.Error != ""; told && (failure == nil || !failure.Crashed) {
			return nil, true
		}
	}
	if failure == nil {
		failure = r.compare(ctx, i)
	}
	if failure != nil {
		failure.Action = action
		return failure, false
	}
	if len(r.faults) > 0 && i >= r.faults[len(r.faults)-1].At {
		return nil, true
	}
	if r.seen.facts[i] != nil && r.lesson.Requires(verdict.CheckKeepsTheRest) {
		r.addBystanders(ctx)
	}
	return nil, false
}

// shownDifferences is how many a failure lists.
const shownDifferences = 3

// compare fails if the code has done harm, or has not done all that it did undisturbed.
func (r *replayer) compare(ctx context.Context, i int) *Failure {
	current, _ := r.lab.Store.History()
	if breach := harm(r.lesson, current); breach != nil {
		return breach
	}
	if erasure := r.lab.Erased(); erasure != nil && len(r.marked) > 0 {
		return &Failure{Standard: verdict.CheckKeepsTheRest, Observed: []string{
			i18n.T("%s removed what someone else had added: %s", Code(erasure.Write), Code(strings.Join(erasure.Fields, ", "))),
		}}
	}
	if r.fired == nil || len(r.seen.facts[i].Differences(schedule.FactsOf(current))) == 0 {
		return nil
	}
	// The barrier gives up on a key that has failed often, so it gets one more try.
	if err := r.lab.Settle(ctx); err != nil {
		return &Failure{Err: err}
	}
	differences := r.seen.facts[i].Differences(schedule.FactsOf(r.lab.State()))
	if len(differences) == 0 {
		return nil
	}
	failure := &Failure{}
	for _, d := range differences[:min(len(differences), shownDifferences)] {
		line := i18n.T("%s is %s; with no failure it is %s", Code(d.Fact), Code(d.Got), Code(d.Want))
		if d.Missing {
			line = i18n.T("%s is missing; with no failure it is %s", Code(d.Fact), Code(d.Want))
		}
		failure.Observed = append(failure.Observed, line)
	}
	return failure
}

// blame gives a replay's failure to a standard check. It reports false if the replay had not
// yet differed from the run that passed.
func (r *replayer) blame(failure *Failure) bool {
	if failure.Standard != verdict.CheckKeepsTheRest {
		failure.Fault = r.fired
	}
	switch {
	case failure.Standard != "":
	case r.fired != nil:
		failure.Standard = verdict.CheckHandlesErrors
	case len(r.marked) > 0:
		failure.Standard = verdict.CheckKeepsTheRest
		failure.Observed = append(failure.Observed, i18n.T("someone else had added a label, an annotation and, to a Deployment, a container"))
	default:
		return false
	}
	return true
}

// mostMarked bounds the objects that get bystanders, as each costs a command.
const mostMarked = 6

// addBystanders gives someone else's fields to the objects that the code may write.
func (r *replayer) addBystanders(ctx context.Context) {
	current := r.lab.State()
	for _, key := range sortedKeys(current.Objects) {
		object := current.Objects[key]
		if !r.seen.updated[strings.ToLower(object.Kind)+"s"] || r.marked[object.UID] || object.Deleting || len(r.marked) == mostMarked {
			continue
		}
		r.marked[object.UID] = true
		// A patch that is refused leaves nothing to erase, and a crash shows at the next command.
		_, _ = r.lab.Do(ctx, append([]string{"object", "patch", key}, bystanderFields(object, current)...), engine.Files{})
	}
}
