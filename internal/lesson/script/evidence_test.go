package script_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/script"
)

func runExercise(t *testing.T, actions, text string) (*script.Script, script.Outcome, error) {
	t.Helper()
	s, err := compile(actions, text)
	if err != nil {
		t.Fatal(err)
	}
	slot := session.New("")
	defer slot.Clear()
	outcome, err := script.Labs{}.Exercise(t.Context(), slot, s, s.Starter)
	return s, outcome, err
}

func TestNeverThatHasNoValueIsTheLessonsFault(t *testing.T) {
	_, _, err := runExercise(t, "  - {check: it, never: 'clients.absent.stale'}\n  - xds publish k mine.yaml\n", text)
	if !errors.Is(err, script.ErrLesson) || !strings.Contains(err.Error(), "lesson.yaml:8") {
		t.Errorf("got %v", err)
	}
}

func TestEventsOutlastTheTimeline(t *testing.T) {
	var keys []string
	for i := range 505 {
		keys = append(keys, fmt.Sprint("k", i))
	}
	_, outcome, err := runExercise(t, "  - backend start first\n  - {each: ["+strings.Join(keys, ",")+"], run: ['xds publish k mine.yaml --version ${it}']}\n"+
		`  - {check: it, settled: '!events.exists(e, e.summary == "backend start first")'}`, text)
	if err != nil || outcome.Failure == nil || outcome.Failure.Action.Check != "it" || outcome.State.Events[0].Seq < 5 {
		t.Errorf("got %+v and %v", outcome.Failure, err)
	}
}

func TestFailureSaysWhatWasObservedAndOnlyTrueCauses(t *testing.T) {
	const causes = "${it} fails\n{{ if 'b' in snapshots }} True.\n\n{{ if 'c' in snapshots }} False.\n\n{{ else }} Unknown.\n\nAlways {{ size(snapshots) }}."
	s, outcome, err := runExercise(t, `  - {each: [a, b], run: ['xds publish ${it} mine.yaml', {check: it, settled: '"a" in snapshots && size(snapshots) < 2'}]}`,
		strings.Replace(text, "It fails", causes, 1))
	if err != nil || outcome.Failure == nil {
		t.Fatalf("it passed, or %v", err)
	}
	section := s.Explain(s.Texts.Local(), outcome)
	got := strings.Join(append(outcome.Observations(), section.Headline, section.Body), "|")
	if want := "the last command was `xds publish b mine.yaml`|`size(snapshots)` is `2`|b fails|True.\n\nAlways 2."; got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
