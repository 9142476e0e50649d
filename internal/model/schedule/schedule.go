// Package schedule plans faults from the calls that an undisturbed run made, and
// compares a disturbed run with it. It knows nothing of lessons, or of the program.
package schedule

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// What a call can be made to.
const (
	API      = "api"
	Registry = "registry"
	Cache    = "cache"
)

// Call is a kind of call that can fail.
type Call struct {
	Target string
	// Verb is a Kubernetes verb, an HTTP method or a function's name.
	Verb string
	// Resource is a plural name, with "/status" for that subresource, or "".
	Resource string
	DryRun   bool
}

func (c Call) String() string {
	name := strings.TrimSpace(c.Verb + " " + c.Resource)
	if c.DryRun {
		name += "?dryRun"
	}
	return name
}

// Point is one command of an undisturbed run.
type Point struct {
	// Calls are those that may be made to fail during it.
	Calls []Call
	// Caller names the command if it is itself told of the code's error, as xds publish
	// is. Nothing retries such a call, so its fault is the last of a run.
	Caller string
}

// Fault makes a kind of call fail Times times, during the point whose index is At.
type Fault struct {
	At    int
	Call  Call
	Times int

	// The rest is for Exhaust. A fault lasts to the end of the point Until. It lets After calls
	// pass first, and keeps to the object Name, if that is not "".
	Way          Way
	Until, After int
	Name         string
}

// Schedule is the faults of one run, in order.
type Schedule []Fault

// At returns the fault of a point, if it has one.
func (s Schedule) At(point int) (Fault, bool) {
	if i := slices.IndexFunc(s, func(f Fault) bool { return f.At == point }); i >= 0 {
		return s[i], true
	}
	return Fault{}, false
}

const (
	// repeats is more than one, since a second try would hide that the first dropped its error.
	repeats = 2
	// perCaller covers a first call, and one that has something to replace.
	perCaller = 2
)

// Cover returns few schedules that between them make every kind of call fail. A point has
// at most one fault, since the retry after one would hide that another was ignored.
func Cover(points []Point) []Schedule {
	var shared, single []Schedule
	places, callers := map[Call][]int{}, map[string]int{}
	for at, point := range points {
		for _, call := range point.Calls {
			if key := point.Caller + " " + call.String(); point.Caller == "" {
				places[call] = append(places[call], at)
			} else if callers[key]++; callers[key] <= perCaller {
				single = append(single, Schedule{{At: at, Call: call, Times: 1}})
			}
		}
	}
	rarestFirst := slices.SortedFunc(maps.Keys(places), func(a, b Call) int {
		return cmp.Or(cmp.Compare(len(places[a]), len(places[b])), cmp.Compare(a.String(), b.String()))
	})
	for _, call := range rarestFirst {
		placed := false
		for i := 0; !placed; i++ {
			if i == len(shared) {
				shared = append(shared, nil)
			}
			placed = shared[i].place(call, places[call])
		}
	}
	// The first run's other points cost little more, and reach other paths of the code.
	for placed := len(shared) > 0; placed; {
		placed = false
		for _, call := range rarestFirst {
			placed = shared[0].place(call, places[call]) || placed
		}
	}
	for _, s := range shared {
		slices.SortFunc(s, func(a, b Fault) int { return cmp.Compare(a.At, b.At) })
	}
	return append(shared, single...)
}

// place puts a fault at the first of points that has none, if there is one.
func (s *Schedule) place(call Call, points []int) bool {
	for _, at := range points {
		if _, taken := s.At(at); !taken {
			*s = append(*s, Fault{At: at, Call: call, Times: repeats})
			return true
		}
	}
	return false
}
