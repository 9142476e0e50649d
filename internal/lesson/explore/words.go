package explore

import (
	"slices"
	"strings"
	"time"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/schedule"
	"github.com/cplab/cplab/internal/model/state"
)

// Kind is the sort of a finding.
type Kind string

// The kinds.
const (
	DifferentState Kind = "different-state"
	NeverQuiet     Kind = "never-quiet"
	Crash          Kind = "crash"
	Expectation    Kind = "expectation"
	EarlyStatus    Kind = "early-status"
)

// Finding is something wrong that happened each time that a schedule was run.
type Finding struct {
	// ID is that of the shortest schedule that shows it.
	ID      string `json:"id"`
	Kind    Kind   `json:"kind"`
	Message string `json:"message"`
	// Details are the differences in words, or the last lines of a crashed program's log.
	Details []string `json:"details"`
	// Schedule is its lab commands, after the scenario's setup.
	Schedule []string `json:"schedule"`
	// Also lists the other schedules that showed the same, each run only once.
	Also []string `json:"also"`
	// Events are those from the step in which the fault began.
	Events []state.Event `json:"-"`
}

// Moment is a command of a schedule, and the lab as it was before the next.
type Moment struct {
	Command string
	State   *state.State
}

// signature is the same for two problems that are one finding.
func (p *problem) signature() string {
	parts := []string{string(p.kind)}
	if p.kind == Expectation {
		parts = append(parts, p.subject)
	}
	for _, d := range p.differences {
		object, path := splitFact(d.Fact)
		if p.kind == DifferentState {
			// A status that is left behind differs in many fields, which vary with the step.
			if path = position.ReplaceAllString(path, "[]"); strings.HasPrefix(path, "status.") {
				path = "status"
			}
			parts = append(parts, kindOf(object)+" "+path)
		}
	}
	slices.Sort(parts[1:])
	return strings.Join(slices.Compact(parts), "\n")
}

func newFinding(f *schedule.Fault, o outcome, patience time.Duration) Finding {
	p := o.problem
	finding := Finding{ID: idOf(f), Kind: p.kind, Details: []string{}, Also: []string{}}
	var effect string
	switch p.kind {
	case DifferentState:
		effect = i18n.T("step %d ends in another state than when undisturbed, and stays so after %s of quiet", p.step, patience)
	case NeverQuiet:
		if effect = i18n.T("after step %d the program never goes quiet", p.step); p.subject != "" {
			finding.Details = append(finding.Details, i18n.T("it keeps writing %s", p.subject))
		}
	case Crash:
		effect, finding.Details = i18n.T("in step %d, %s", p.step, p.state.Code.Crash), append(finding.Details, p.state.Program.LastWords()...)
	case Expectation:
		effect = i18n.T("step %d breaks the expectation: %s", p.step, p.subject)
	case EarlyStatus:
		effect = i18n.T("in step %d the status of %s confirms generation %d before the program has acted on it", p.step, p.subject, p.state.Objects[p.subject].Generation)
	}
	finding.Message = i18n.T("%s, %s.", cause(f), effect)
	const shown = 8
	// Of a condition that only one side has, its status says enough.
	differences := slices.DeleteFunc(slices.Clone(p.differences), func(d schedule.Difference) bool {
		condition, field, found := strings.Cut(d.Fact, "].")
		return found && field != "status" && slices.ContainsFunc(p.differences, func(other schedule.Difference) bool {
			return other.Fact == condition+"].status" && (other.Missing || other.Want == "")
		})
	})
	for _, d := range differences[:min(len(differences), shown)] {
		finding.Details = append(finding.Details, describe(d, p.kind == EarlyStatus))
	}
	if rest := len(differences) - shown; rest > 0 {
		finding.Details = append(finding.Details, i18n.T("and %d more", rest))
	}
	for _, moment := range o.moments {
		finding.Schedule = append(finding.Schedule, moment.Command)
	}
	finding.Events = slices.DeleteFunc(slices.Clone(p.state.Events), func(e state.Event) bool { return e.LastSeq <= p.since })
	return finding
}

// Undisturbed is the ID of the schedule with no fault.
const Undisturbed = "undisturbed"

func idOf(f *schedule.Fault) string {
	if f == nil {
		return Undisturbed
	}
	return f.ID()
}

func cause(f *schedule.Fault) string {
	if f == nil {
		return i18n.T("With no fault at all")
	}
	write := strings.TrimSpace(f.Call.String() + " " + f.Name)
	switch f.Way {
	case schedule.Conflict:
		return i18n.T("When the program's \"%s\" in step %d meets a conflict (409)", write, f.At)
	case schedule.Lose:
		return i18n.T("When the program's \"%s\" in step %d is stored, but its reply is lost", write, f.At)
	case schedule.Kill:
		return i18n.T("When the program is killed just after its \"%s\" in step %d", write, f.At)
	case schedule.Hold:
		return i18n.T("When the program's \"%s\" in step %d is held until after step %d", write, f.At, f.Until)
	case schedule.Lag:
		return i18n.T("When its watch on %s lags, from before step %d until after step %d", f.Call.Resource, f.At, f.Until)
	case schedule.Expire:
		return i18n.T("When its watch on %s expires, so that it never sees the events of step %d", f.Call.Resource, f.At)
	case schedule.Down:
		return i18n.T("When the program is not running during step %d", f.At)
	case schedule.Recreate:
		return i18n.T("When %s is deleted and created again after step %d", f.Call.Resource+"/"+f.Name, f.At)
	}
	return i18n.T("When the program's \"%s\" in step %d is refused (500)", write, f.At)
}

// describe puts a difference in words. passing is for a state that did not last.
func describe(d schedule.Difference, passing bool) string {
	const longest = 120
	object, path := splitFact(d.Fact)
	got, want := valueWords(draw.Cut(d.Got, longest)), valueWords(draw.Cut(d.Want, longest))
	switch {
	case passing && path == "":
		return i18n.T("at that moment %s does not exist yet", object)
	case passing:
		return i18n.T("at that moment %s has %s = %s, and not yet %s", object, path, got, want)
	case path != "":
		return i18n.T("%s has %s = %s; undisturbed, %s", object, path, got, want)
	case d.Missing:
		return i18n.T("%s is missing", object)
	case d.Want == "":
		return i18n.T("%s exists; undisturbed, it does not", object)
	}
	return i18n.T("there are %s of %s; undisturbed, %s", d.Got, object, d.Want)
}

func valueWords(value string) string {
	switch value {
	case "":
		return i18n.T("(absent)")
	case current:
		return i18n.T("its generation")
	case behind:
		return i18n.T("an older generation")
	}
	return value
}
