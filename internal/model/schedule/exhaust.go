package schedule

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Way is how a fault disturbs the code.
type Way string

// The ways. Each is something that a real cluster does.
const (
	Refuse   Way = ""         // the call fails with a 500
	Conflict Way = "conflict" // someone else writes the object first, so the server answers 409
	Lose     Way = "lose"     // the write is stored, and the caller is told of a time-out
	Kill     Way = "kill"     // the write is stored, and the program killed before it hears
	Hold     Way = "hold"     // the write waits until the user has made their next change
	Lag      Way = "lag"      // a watch's events come late
	Expire   Way = "expire"   // a watch ends with a 410, and its events never come
	Down     Way = "down"     // the program is not running
	Recreate Way = "recreate" // an object is deleted, and created again under its name
)

var ways = []Way{Refuse, Conflict, Lose, Kill, Hold, Lag, Expire, Down, Recreate}

// Write is one write request.
type Write struct {
	Call Call
	// Name is the object's, with its namespace outside the default one. Key is as in the state's Objects.
	Name, Key string
	// Changed is whether it changed the object, and Created whether it made it.
	Changed, Created bool
	// Conditional is whether it named a resourceVersion.
	Conditional bool
}

// Step is what passed during one command of an undisturbed run of a whole program.
type Step struct {
	// Writes are the program's, and Changes the user's.
	Writes, Changes []Write
	// Watched lists the resources that the program was watching at its end.
	Watched []string
	// Calm is whether the workload had no hold or failure of its own in force at its end.
	Calm bool
}

// mostRepeats bounds the faults on writes that are alike, and the objects of a step that are recreated.
const mostRepeats = 4

// Exhaust returns each fault at each point at which two undisturbed runs agree, to be tried one to
// a run. The first step is the program's start. Those that end soonest come first.
func Exhaust(first, second []Step) []Fault {
	var faults []Fault
	for at, step := range first {
		if !step.Calm || at > 0 && !first[at-1].Calm {
			continue
		}
		next := nextChange(first, at)
		for _, site := range sites(step.Writes, second[at].Writes) {
			for _, way := range []Way{Refuse, Conflict, Lose, Kill, Hold} {
				fault := site.Fault
				if fault.At, fault.Until, fault.Way = at, at, way; way == Hold {
					fault.Until = next
				}
				if (way != Hold || next > at) && (way != Conflict || site.conditional) {
					faults = append(faults, fault)
				}
			}
		}
		for _, resource := range step.Watched {
			changes := func(w Write) bool { return w.Changed && w.Resource() == resource }
			if at > 0 && !slices.ContainsFunc(slices.Concat(step.Writes, step.Changes), changes) || !slices.Contains(second[at].Watched, resource) {
				continue
			}
			watch := Call{Target: API, Verb: "watch", Resource: resource}
			if faults = append(faults, Fault{At: at, Until: at, Way: Lag, Call: watch}); at == 0 {
				continue
			}
			if faults = append(faults, Fault{At: at, Until: at, Way: Expire, Call: watch}); next > at {
				faults = append(faults, Fault{At: at, Until: next, Way: Lag, Call: watch})
			}
		}
		if at > 0 && len(step.Changes) > 0 {
			faults = append(append(faults, Fault{At: at, Until: at, Way: Down}), recreations(at, step)...)
		}
	}
	slices.SortStableFunc(faults, func(a, b Fault) int {
		return cmp.Or(cmp.Compare(a.Until, b.Until), cmp.Compare(b.At, a.At), cmp.Compare(slices.Index(ways, a.Way), slices.Index(ways, b.Way)))
	})
	return faults
}

// Resource is the plural name, without any subresource.
func (w Write) Resource() string {
	resource, _, _ := strings.Cut(w.Call.Resource, "/")
	return resource
}

// nextChange is the next step in which the user changes an object, or at if none can be reached calmly.
func nextChange(steps []Step, at int) int {
	for next := at + 1; next < len(steps) && steps[next].Calm; next++ {
		if len(steps[next].Changes) > 0 {
			return next
		}
	}
	return at
}

func recreations(at int, step Step) (faults []Fault) {
	for _, change := range step.Changes {
		container := change.Resource() == "namespaces" || change.Resource() == "customresourcedefinitions"
		if change.Created && !container && change.Name != "" && len(faults) < mostRepeats {
			faults = append(faults, Fault{At: at, Until: at, Way: Recreate, Call: Call{Target: API, Resource: change.Resource()}, Name: change.Name})
		}
	}
	return faults
}

// site is a write that can be disturbed.
type site struct {
	Fault
	conditional bool
}

// sites lists the writes that changed something in both runs. One whose name the program made up
// is known by its kind of call alone.
func sites(first, second []Write) []site {
	var found []site
	for _, w := range first {
		if !slices.ContainsFunc(second, func(other Write) bool { return other.Call == w.Call && other.Name == w.Name }) {
			w.Name = ""
		}
		for after := range min(reach(first, w), reach(second, w), mostRepeats) {
			fault := Fault{Call: w.Call, Name: w.Name, After: after, Times: 1}
			if !slices.ContainsFunc(found, func(s site) bool { return s.Fault == fault }) {
				found = append(found, site{fault, w.Conditional})
			}
		}
	}
	return found
}

// reach counts the writes that are like one, up to the last of them that changed something.
func reach(writes []Write, like Write) (last int) {
	count := 0
	for _, w := range writes {
		if w.Call == like.Call && (like.Name == "" || w.Name == like.Name) {
			if count++; w.Changed {
				last = count
			}
		}
	}
	return last
}

// ID names a fault of Exhaust's, the same in every exploration. It needs no quotes in a shell.
func (f Fault) ID() string {
	words := []string{fmt.Sprint("s", f.At), cmp.Or(string(f.Way), "refuse"), f.Call.Verb, f.Call.Resource, f.Name}
	if f.Call.Verb == "watch" {
		if words[2] = ""; f.Until > f.At {
			words = append(words, fmt.Sprint("to-s", f.Until))
		}
	}
	if f.After > 0 {
		words = append(words, fmt.Sprint("n", f.After+1))
	}
	return strings.ReplaceAll(strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), "-"), "/", ".")
}

// Changes lists, in order, the facts that only one of f and got has, or on which they differ.
// Want is "" for one that only got has.
func (f Facts) Changes(got Facts) []Difference {
	differences := f.Differences(got)
	for _, fact := range slices.Sorted(maps.Keys(got)) {
		if _, wanted := f[fact]; !wanted {
			differences = append(differences, Difference{Fact: fact, Got: got[fact]})
		}
	}
	slices.SortFunc(differences, func(a, b Difference) int { return cmp.Compare(a.Fact, b.Fact) })
	return differences
}
