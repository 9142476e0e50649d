package script_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/model/state"
)

const (
	goalScript = `id: c/l
parts: [xds]
steps:
- id: try
  setup: [xds publish k mine.yaml --version v1, client start c --node k --subscriber]
  goal: {reached: '%s', other: [%s]}
  run: [xds publish k mine.yaml --version v2]
`
	goalText = "# Title\n## step try: Try\n## goal try: Do it\n> Like so.\n## see try: Done\n## recap\nDone.\n"
	third    = "xds publish k mine.yaml --version v3"
)

func compileGoal(reached, other, text string) (*script.Script, error) {
	c, err := course.Load(fstest.MapFS{
		"chapters/c/chapter.yaml":  {},
		"chapters/c/en.md":         {Data: []byte("# Chapter")},
		"chapters/c/mine.yaml":     {Data: []byte(mine)},
		"chapters/c/l/lesson.yaml": {Data: fmt.Appendf(nil, goalScript, reached, other)},
		"chapters/c/l/en.md":       {Data: []byte(text)},
	})
	if err != nil {
		return nil, err
	}
	return script.Compile(c.Lessons()[0])
}

func TestAGoalMustBeProved(t *testing.T) {
	const acked = "clients.k.types.CDS.acked"
	for name, test := range map[string]struct{ reached, other, text, want string }{
		"sound":                {acked + ` != "v1"`, third, goalText, ""},
		"met by the setup":     {acked + ` != ""`, third, goalText, "met already"},
		"only by show me":      {acked + ` == "v2"`, third, goalText, "not met by its other route"},
		"only by the other":    {acked + ` == "v3"`, third, goalText, "not met by its own commands"},
		"true just in passing": {acked + " != clients.k.types.CDS.sent", third, goalText, "not met by its other route"},
		"one route twice":      {"true", "xds publish k mine.yaml --version v2", goalText, "commands that differ"},
		"misspelt":             {"clients.k.stail", third, goalText, "undefined field 'stail'"},
		"no hint":              {"true", third, strings.Replace(goalText, "> ", "", 1), "ends with its hint"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, err := compileGoal(test.reached, test.other, test.text)
			if err == nil {
				slot := session.New("")
				defer slot.Clear()
				err = script.Labs{}.Story(slot, s).ProveGoal(t.Context(), 0)
			}
			if (err == nil) != (test.want == "") || !strings.Contains(fmt.Sprint(err), test.want) {
				t.Errorf("got %v, want %q", err, test.want)
			}
		})
	}
}

func TestAGoalIsReachedWithNoCommandAndThenUndone(t *testing.T) {
	s, err := compileGoal(`events.exists(e, e.kind == "outside")`, third, goalText)
	if err != nil {
		t.Fatal(err)
	}
	slot := session.New("")
	defer slot.Clear()
	story, reached := script.Labs{}.Story(slot, s), make(chan struct{})
	stop, err := story.Prepare(t.Context(), 0, func() { close(reached) })
	if err != nil {
		t.Fatal(err)
	}
	lab, files, _ := slot.Current()
	lab.Store.Emit(state.Event{Kind: "outside"}, nil)
	<-reached
	stop()

	if _, err := lab.Do(t.Context(), []string{"client", "stop", "c"}, files); err != nil {
		t.Fatal(err)
	}
	if outcome, err := story.Play(t.Context(), 1); err != nil || outcome.State.Clients["k"].Types["CDS"].Acked != "v2" {
		t.Errorf("the step did not return to its script: %v", err)
	}
}
