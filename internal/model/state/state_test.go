package state

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func summaries(store *Store) string {
	current, _ := store.Current()
	return summariesOf(current)
}

func summariesOf(current *State) string {
	var words []string
	for _, event := range current.Events {
		words = append(words, fmt.Sprint(event.Summary, event.Count))
	}
	return strings.Join(words, " ")
}

func TestTimelineFoldsLoops(t *testing.T) {
	for events, want := range map[string]string{
		"abc":                                 "a1 b1 c1",
		"aaab":                                "a3 b1",
		"aba":                                 "a1 b1 a1",
		"x" + strings.Repeat("ab", 5e3) + "y": "x1 a5000 b5000 y1",
	} {
		store := NewStore()
		for _, summary := range events {
			store.Emit(Event{Summary: string(summary)}, nil)
		}
		if got := summaries(store); got != want {
			t.Errorf("%.10s: got %s, want %s", events, got, want)
		}
	}
}

func TestTimelineIsBounded(t *testing.T) {
	store := NewStore()
	for i := range 2 * timelineSize {
		store.Emit(Event{Summary: fmt.Sprint(i)}, func() string { return fmt.Sprint("detail ", i) })
	}
	if current, _ := store.Current(); len(current.Events) != timelineSize || current.Events[0].Seq != timelineSize+1 {
		t.Errorf("it keeps %d events, from number %d", len(current.Events), current.Events[0].Seq)
	}
	if gone, kept := store.Detail(1), store.Detail(2*timelineSize); gone != "" || kept != "detail 999" {
		t.Errorf("the details are %q and %q", gone, kept)
	}
}

func TestObserverSeesEveryState(t *testing.T) {
	store, line := NewStore(), "a"
	store.AddSources(Source{Share: ShareLab, Fill: func(s *State) { s.Command.Line = line }})
	var seen []string
	stop := store.Observe(ShareLab, func(s *State) { seen = append(seen, s.Command.Line) })
	store.Update(func() { line = "b" })
	store.Update(func() { line = "a" })
	stop()
	store.Update(func() { line = "c" })
	if !slices.Equal(seen, []string{"a", "b", "a"}) {
		t.Errorf("it saw %v", seen)
	}
}

func TestOnlyWhatChangedAndIsReadIsRebuilt(t *testing.T) {
	store := NewStore()
	var built []string
	source := func(name string, share, reads Share) Source {
		return Source{Share: share, Reads: reads, Fill: func(*State) { built = append(built, name) }}
	}
	store.AddSources(source("xds", ShareXDS, 0), source("cluster", ShareCluster, 0), source("api", ShareAPI, 0), source("loop", ShareLoop, ShareCluster))
	store.Current()
	defer store.Observe(ShareLoop, func(*State) { built = append(built, "observed") })()
	for _, test := range []struct {
		act  func()
		want string
	}{
		{func() { store.For(ShareXDS).Update(func() {}) }, ""},
		{func() { store.Emit(Event{}, nil) }, ""},
		{func() { store.For(ShareLoop).Update(func() {}) }, "loop observed"},
		{func() { store.For(ShareCluster).Update(func() {}) }, "cluster loop observed"},
		{func() { store.Current() }, "xds"},
	} {
		built = nil
		if test.act(); strings.Join(built, " ") != test.want {
			t.Errorf("got %q, want %q", built, test.want)
		}
	}
}

func TestAStateIsNeverModified(t *testing.T) {
	store := NewStore()
	var states []*State
	var texts []string
	for _, summary := range "abababcccabd" + strings.Repeat("efghijklm", timelineSize/4) {
		store.Emit(Event{Summary: string(summary)}, nil)
		current, _ := store.Current()
		states, texts = append(states, current), append(texts, summaries(store))
	}
	for i, s := range states {
		if got := summariesOf(s); got != texts[i] {
			t.Fatalf("state %d was %s, and is now %s", i, texts[i], got)
		}
	}
}

func TestJSONHasNoNullCollection(t *testing.T) {
	s := &State{Events: []Event{{}}}
	s.Clients = map[string]Stream{"edge-a": {Types: map[string]Subscription{"EDS": {}}}}
	encoded, err := s.JSON()
	if err != nil || strings.Contains(string(encoded), "null") || !strings.Contains(string(encoded), `"missing": []`) {
		t.Errorf("%v:\n%s", err, encoded)
	}
	if s.Events[0].Names != nil {
		t.Error("the shared state was modified")
	}
}

// An observer should cost little while the shares that it reads stay as they are, however large the others.
func BenchmarkChangeUnderAnObserver(b *testing.B) {
	for name, reads := range map[string]Share{"reads another share": ShareCode, "reads everything": ShareAll} {
		b.Run(name, func(b *testing.B) {
			store := NewStore()
			store.AddSources(Source{Share: ShareXDS, Fill: func(s *State) { s.Streams = make([]Stream, 1000) }})
			defer store.Observe(reads, func(*State) {})()
			for b.Loop() {
				store.For(ShareXDS).Update(func() {})
			}
		})
	}
}
