package recording_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/model/control"
	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/model/verdict"
	"github.com/cplab/cplab/internal/ui/recording"
	"github.com/cplab/cplab/internal/ui/view"
)

// still is a lab that is seen only when a page is shown.
type still struct {
	control.Lab
	now *state.State
}

func (l *still) State(ctx context.Context, _ int64) (*state.State, error) {
	if ctx.Done() != nil { // the recorder's own watch
		<-ctx.Done()
		return nil, ctx.Err()
	}
	return l.now, nil
}

// record returns a recording of each page with its state, and the text of its file.
func record(t *testing.T, pages []page.Page, states []*state.State) (*recording.Recording, string) {
	t.Helper()
	lab, name := &still{}, filepath.Join(t.TempDir(), "recording")
	recorder, err := recording.Record(name, lab)
	check(t, err)
	for i, p := range pages {
		lab.now = states[min(i, len(states)-1)]
		recorder.Page(p)
	}
	check(t, recorder.Close())
	recorded, err := recording.Read(name)
	check(t, err)
	file, err := os.ReadFile(name)
	check(t, err)
	return recorded, string(file)
}

func numbered(count int) (pages []page.Page) {
	for i := range count {
		pages = append(pages, page.Page{ID: fmt.Sprint(i)})
	}
	return pages
}

func TestAReplayShowsWhatTheClassSaw(t *testing.T) {
	pages := []page.Page{
		{Kind: page.Read, Title: "The fix", Body: "```diff\n+ mended\n```", Commands: []string{"xds publish"}, Chosen: -1},
		{Kind: page.Predict, Ask: "Who answers?", Choices: []string{"blue", "green"}, Chosen: -1},
		{Kind: page.See, Headline: "Blue", Result: "You predicted green", Caption: "Stale", Chosen: -1},
		{Kind: page.See, Goal: &page.Goal{Text: "Make it stale", Route: []string{"xds publish"}}, Chosen: -1},
		{Kind: page.Task, Title: "Mend it", Hints: []string{"Look"}, Chosen: -1},
		{Kind: page.Verdict, Checks: []verdict.Check{{Name: "served", Status: verdict.Failed, Message: "no"}}, Chosen: -1},
		{Kind: page.Question, Ask: "Why?", Choices: []string{"so", "thus"}, Result: "Right. Because", Right: true},
		{Kind: page.End, Body: "Recap", Chosen: -1},
	}
	var shown []page.Page
	for i := range pages {
		p := &pages[i]
		p.ID, p.Lesson, p.View, p.Step, p.Steps = fmt.Sprint(i), "c/l", "xds", i+1, len(pages)
		private := *p
		private.Notes, private.Scratch = "PRIVATE", []string{"/PRIVATE"}
		shown = append(shown, page.Page{Busy: "starting"}, private, private)
	}
	recorded, file := record(t, shown, []*state.State{{Parts: []string{state.PartXDS}}})
	player := recorded.Play()
	for _, want := range pages {
		got, _ := player.Page()
		if got.Notice = ""; !reflect.DeepEqual(got, want) {
			t.Errorf("got  %+v\nwant %+v", got, want)
		}
		player.Next()
	}
	if strings.Contains(file, "PRIVATE") {
		t.Errorf("the speaker's notes are in:\n%s", file)
	}
}

func TestEveryStateComesBack(t *testing.T) {
	random, states := rand.New(rand.NewPCG(1, 2)), []*state.State{{}}
	word := func() string { return strings.Repeat([]string{"a", "蓝", `"<\`, ""}[random.IntN(4)], 40) }
	for range 300 {
		next := &state.State{}
		next.Streams, next.Clients = slices.Clone(states[len(states)-1].Streams), map[string]state.Stream{}
		for range random.IntN(4) {
			i, j := random.IntN(len(next.Streams)+1), random.IntN(len(next.Streams)+1)
			switch what := random.IntN(40); {
			case what < 16 || max(i, j) == len(next.Streams):
				next.Streams = slices.Insert(next.Streams, i, state.Stream{Name: word()})
			case what < 24:
				next.Streams = slices.Delete(next.Streams, i, i+1)
			case what < 30:
				next.Streams[i], next.Streams[j] = next.Streams[j], next.Streams[i]
			case what < 39:
				next.Streams[i].Metadata = []map[string]string{nil, {}, {word(): word(), "k": word()}}[random.IntN(3)]
			default:
				next.Streams = nil
			}
		}
		for _, stream := range next.Streams {
			next.Clients[stream.Name] = stream
		}
		states = append(states, next)
	}
	recorded, _ := record(t, numbered(len(states)), states)
	player := recorded.Play()
	for i, want := range states {
		got, err := player.State(t.Context(), 0)
		check(t, err)
		if !reflect.DeepEqual(got.XDS, want.XDS) {
			t.Fatalf("moment %d:\ngot  %+v\nwant %+v", i, got.XDS, want.XDS)
		}
		player.Next()
	}
}

func TestARecordingGrowsWithItsClientsAndNotTheirSquare(t *testing.T) {
	size := func(clients int) int {
		var states []*state.State
		for n := range clients {
			s := &state.State{}
			s.Clients = map[string]state.Stream{}
			for i := range n + 1 {
				stream := state.Stream{Name: fmt.Sprint("edge-", i), Stale: i == n}
				s.Streams, s.Clients[stream.Name] = append(s.Streams, stream), stream
			}
			states = append(states, s)
		}
		_, file := record(t, numbered(clients), states)
		return len(file)
	}
	if few, many := size(20), size(80); many > 5*few {
		t.Errorf("20 clients take %d bytes, and 80 take %d", few, many)
	}
}

func TestADamagedRecordingPlaysUpToTheDamage(t *testing.T) {
	const start = `{"cplab_recording":2}` + "\n" + `{"change":{"is":{"parts":["xds"],"command":{"line":"x"}}}}` + "\n"
	for line, cut := range map[string]int{
		`{"change":{"in":{"parts":{"items":[{"keep":1},{"is":"cluster"}]}}}}`:                                                                     0,
		`{"words":{"kind":"question","chosen":9,"result":"r","choices":["\u001b[2J"],"ask":"\u001b[2J","body":"\u001b[2J","lesson":"\u001b[2J"}}`: 0,
		`{"change":{"in":{"parts":{"is":7}}},"drop":-1,"keep":99}`:                                                                                0,
		`{"change":{"in":{"parts":{"ite`:                                3,
		`{"change":{"in":{"parts":{"items":[{"keep":2}]}}}}`:            3,
		`{"change":{"in":{"parts":{"items":[{"from":-1}]}}}}`:           3,
		`{"change":{"in":{"parts":{"items":[{"keep":1},{"keep":1}]}}}}`: 3,
		`{"change":{"in":{"parts":{"gone":["a"]}}}}`:                    3,
		`{"change":{"in":{"command":{"items":[{"keep":1}]}}}}`:          3,
		`{"change":{"in":{"absent":{"gone":["a"]}}}}`:                   3,
	} {
		name := filepath.Join(t.TempDir(), "recording")
		check(t, os.WriteFile(name, []byte(start+line), 0o600))
		recorded, err := recording.Read(name)
		check(t, err)
		player := recorded.Play()
		player.Next()
		p, _ := player.Page()
		last, _ := player.State(t.Context(), 0)
		if text := p.Lesson + strings.Join(view.Text(p, -1, 78), "\n"); recorded.Cut != cut || last.Command.Line != "x" || strings.Contains(text, "\x1b[2J") {
			t.Errorf("%s: cut at %d, showing %q of %+v", line, recorded.Cut, text, last.Command)
		}
	}
}
