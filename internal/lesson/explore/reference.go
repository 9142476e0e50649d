package explore

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cplab/cplab/internal/model/schedule"
	"github.com/cplab/cplab/internal/model/state"
)

// checkpoint is where one step of a run came to rest.
type checkpoint struct {
	schedule.Step
	objects map[string]state.Object
	facts   schedule.Facts
	failed  bool          // the command did, as one under try may
	pause   time.Duration // the longest quiet after which the program went on
}

// reference is what an undisturbed run does. It is safe for concurrent use.
type reference struct {
	steps  []checkpoint
	ignore []string

	mu     sync.Mutex
	masked []map[string]bool // by step, the facts that differ even with no fault
}

func newReference(first, second []checkpoint, ignore []string) *reference {
	r := &reference{steps: first, ignore: ignore}
	for i := range first {
		r.masked = append(r.masked, map[string]bool{})
		r.mask(i, second[i].facts)
		first[i].pause = max(first[i].pause, second[i].pause)
		first[i].Watched = slices.DeleteFunc(first[i].Watched, func(resource string) bool { return !slices.Contains(second[i].Watched, resource) })
	}
	return r
}

// mask stops comparing whatever another undisturbed run has differently after a step.
func (r *reference) mask(step int, other schedule.Facts) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, d := range r.steps[step].facts.Changes(other) {
		r.masked[step][d.Fact] = true
		// An object whose name the program made up has another in each run.
		if object, path := splitFact(d.Fact); path == "" && (d.Missing || d.Want == "") {
			r.masked[step][kindOf(object)] = true
		}
	}
}

// differences compares the facts after a step. Of an object that only one side has, it gives only that.
func (r *reference) differences(step int, got schedule.Facts) []schedule.Difference {
	want := r.steps[step].facts
	all := r.unmasked(step, want.Changes(got))
	all = slices.DeleteFunc(all, func(d schedule.Difference) bool {
		object, path := splitFact(d.Fact)
		return path != "" && want[object+" "] != got[object+" "]
	})
	// The count of a kind is for objects whose names cannot be compared.
	return slices.DeleteFunc(slices.Clone(all), func(d schedule.Difference) bool {
		kind, isCount := strings.CutSuffix(d.Fact, "/* ")
		return isCount && slices.ContainsFunc(all, func(other schedule.Difference) bool {
			object, path := splitFact(other.Fact)
			return other != d && path == "" && kindOf(object) == kind
		})
	})
}

func (r *reference) unmasked(step int, differences []schedule.Difference) []schedule.Difference {
	r.mu.Lock()
	defer r.mu.Unlock()
	masked := r.masked[step]
	return slices.DeleteFunc(slices.Clone(differences), func(d schedule.Difference) bool {
		object, path := splitFact(d.Fact)
		unknown := path == "" && d.Want == "" && masked[kindOf(object)] && !strings.HasSuffix(object, "/*")
		return masked[d.Fact] || masked[object+" "] || unknown || ignored(r.ignore, d.Fact)
	})
}

// maskedFields lists what is not compared at some step, as KIND or KIND.FIELD.
func (r *reference) maskedFields() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	fields := map[string]bool{}
	for _, masked := range r.masked {
		for fact := range masked {
			if object, path := splitFact(fact); !strings.Contains(fact, " ") {
				fields[fact] = true
			} else if path != "" && !masked[object+" "] {
				fields[kindOf(object)+"."+path] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(fields))
}

// pause is the longest quiet, in any step, after which the program went on.
func (r *reference) pause() (longest time.Duration) {
	for _, step := range r.steps {
		longest = max(longest, step.pause)
	}
	return longest
}
