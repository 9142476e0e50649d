package schedule

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestCover(t *testing.T) {
	get, create, update, set := Call{Verb: "get"}, Call{Verb: "create"}, Call{Verb: "update"}, Call{Verb: "set"}
	publish := Point{Calls: []Call{set}, Caller: "xds publish"}
	for _, test := range []struct {
		name   string
		points []Point
		want   string
	}{
		{"no calls", []Point{{}, {}}, "[]"},
		{"the rarest kind chooses first", []Point{{Calls: []Call{get, create}}, {}, {Calls: []Call{get}}}, "[[{0 create 2} {2 get 2}]]"},
		{"one point, a run for each kind", []Point{{Calls: []Call{update, create}}}, "[[{0 create 2}] [{0 update 2}]]"},
		{"spare points are used", slices.Repeat([]Point{{Calls: []Call{get, update}}}, 3), "[[{0 get 2} {1 update 2} {2 get 2}]]"},
		{"a caller's fault has its own run", []Point{publish, publish, publish}, "[[{0 set 1}] [{1 set 1}]]"},
	} {
		var runs [][]string
		for _, s := range Cover(test.points) {
			var faults []string
			for _, f := range s {
				faults = append(faults, fmt.Sprintf("{%d %s %d}", f.At, f.Call, f.Times))
			}
			runs = append(runs, faults)
		}
		if got := fmt.Sprint(runs); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

func TestInjectorFailsOneKindSoManyTimes(t *testing.T) {
	get, update := Call{Verb: "get"}, Call{Verb: "update"}
	var i Injector
	i.Arm(Fault{Call: update, Times: 2})
	if got := []bool{i.Fails(get), i.Fails(update), i.Fails(update), i.Fails(update)}; !slices.Equal(got, []bool{false, true, true, false}) {
		t.Errorf("failed %v", got)
	}
	if tally := i.Take(); tally.Failed != 2 || !slices.Equal(tally.Calls, []Call{get, update}) || i.Fails(update) {
		t.Errorf("the tally is %v, or the fault outlives it", tally)
	}
}

func TestAFaultLastsUntilARoundReportsIt(t *testing.T) {
	update := Call{Verb: "update"}
	for _, test := range []struct {
		name         string
		tries        int // in each round
		reports      bool
		rounds, want int
	}{
		{"reported", 1, true, 5, 2},
		{"dropped", 1, false, 5, 5},
		{"dropped without end", 1, false, 50, mostRenewals + repeats},
		{"tried again within the round", 3, false, 1, 2},
	} {
		var i Injector
		i.Arm(Fault{Call: update, Times: repeats})
		for range test.rounds {
			i.RoundBegins()
			failed := true
			for range test.tries {
				failed = failed && i.Fails(update)
			}
			if failed && test.reports {
				i.RoundFailed()
			}
		}
		if got := i.Take().Failed; got != test.want {
			t.Errorf("%s: %d calls failed, want %d", test.name, got, test.want)
		}
	}
}

func TestFactsThatVaryAnywayAreNotCompared(t *testing.T) {
	first, second := Facts{"time": "1", "a": "x", "b": "y"}, Facts{"time": "2", "a": "x", "b": "y"}
	want := []Difference{{Fact: "a", Want: "x", Got: "z"}, {Fact: "b", Want: "y", Missing: true}}
	if got := first.Shared(second).Differences(Facts{"time": "3", "a": "z"}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestExhaust(t *testing.T) {
	create, status := Call{Verb: "create", Resource: "cups"}, Call{Verb: "update", Resource: "kettles/status"}
	run := func(cup string) []Step {
		blue := Write{Call: Call{Resource: "kettles"}, Name: "blue", Changed: true}
		made := blue
		made.Created = true
		return []Step{
			{Calm: true},
			{Calm: true, Watched: []string{"kettles", "pods"}, Changes: []Write{made}, Writes: []Write{
				{Call: create, Name: cup, Changed: true}, {Call: status, Name: "blue", Changed: true, Conditional: true}, {Call: status, Name: "blue"},
			}},
			{Calm: true},
			{Calm: true, Changes: []Write{blue}},
			{Changes: []Write{blue}, Writes: []Write{{Call: status, Name: "blue", Changed: true}}},
		}
	}
	var ids []string
	for _, fault := range Exhaust(run("x1"), run("y7")) {
		ids = append(ids, fault.ID())
	}
	want := strings.Fields(`s1-refuse-create-cups s1-refuse-update-kettles.status-blue s1-conflict-update-kettles.status-blue
		s1-lose-create-cups s1-lose-update-kettles.status-blue s1-kill-create-cups s1-kill-update-kettles.status-blue
		s1-lag-kettles s1-expire-kettles s1-down s1-recreate-kettles-blue
		s3-down s1-hold-create-cups s1-hold-update-kettles.status-blue s1-lag-kettles-to-s3`)
	if !slices.Equal(ids, want) {
		t.Errorf("got %v", ids)
	}
}
