package course_test

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/teaching/selftest"
	"github.com/cplab/cplab/internal/xds/envoy"
)

var withEnvoy = flag.Bool("envoy", false, "run TestOnEnvoy")

// TestOnEnvoy plays each xds story and reference with a real Envoy in the subscriber's place,
// and any other lesson that has a step for one.
func TestOnEnvoy(t *testing.T) {
	if !*withEnvoy {
		t.Skip("run by make test-envoy")
	}
	must(envoy.Find())(t)
	standIn := newLabs(t)
	labs := standIn
	labs.EnvoyInStories, labs.EnvoyInChecks = true, true
	for _, lesson := range chosenLessons(t) {
		needsEnvoy := slices.ContainsFunc(lesson.Steps, func(step course.Step) bool { return step.Needs == course.NeedsEnvoy })
		if lesson.Chapter.ID != "xds" && !needsEnvoy && (!lesson.Project || lesson.Parts[0] != state.PartXDS) {
			continue
		}
		s := must(script.Compile(lesson))(t)
		t.Run(lesson.ID+"/story", func(t *testing.T) {
			t.Parallel()
			// A story may stall a client on purpose, and then does so to the subscriber too.
			meant := map[string][]string{}
			err := selftest.Story(t.Context(), standIn, s, func(step *course.Step, outcome script.Outcome) { meant[step.ID] = stalls(outcome.State) })
			err = errors.Join(err, selftest.Story(t.Context(), labs, s, func(step *course.Step, outcome script.Outcome) {
				checkNoTimeout(t, step, outcome.State)
				if got := stalls(outcome.State); !slices.Equal(got, meant[step.ID]) {
					t.Errorf("step %s stalls Envoy in %q, and the subscriber in %q", step.ID, got, meant[step.ID])
				}
			}))
			if err != nil {
				t.Error(err)
			}
		})
		for _, stage := range lesson.Stages() {
			t.Run(lesson.ID+"/reference/"+stage.ID, func(t *testing.T) {
				t.Parallel()
				slot := session.New("")
				defer slot.Clear()
				outcome := must(labs.Exercise(t.Context(), slot, s.Through(stage.ID), lesson.Reference))(t)
				if failure := outcome.Failure; failure != nil {
					t.Fatalf("expected %s: %v", failure.Expected(), failure.Err)
				}
				checkNoTimeout(t, &stage, outcome.State)
				if got := stalls(outcome.State); len(got) > 0 {
					t.Errorf("the reference stalls Envoy in %q", got)
				}
				for name, e := range outcome.State.Envoys {
					if len(e.Warming["CDS"])+len(e.Warming["LDS"]) > 0 {
						t.Errorf("the reference leaves %s warming %v", name, e.Warming)
					}
				}
			})
		}
	}
}

// stalls lists the publishes that left a client warming.
func stalls(s *state.State) (found []string) {
	for i, publish := range s.Publishes {
		for _, name := range slices.Sorted(slices.Values(publish.Stalled)) {
			found = append(found, fmt.Sprintf("publish %d, for %s", i, name))
		}
	}
	return found
}

// checkNoTimeout fails if an Envoy has ended, or has waited out a timeout that the lesson did not ask for.
func checkNoTimeout(t *testing.T, step *course.Step, s *state.State) {
	t.Helper()
	asked := slices.ContainsFunc(s.Events, func(e state.Event) bool { return strings.HasPrefix(e.Summary, "client timeout") })
	for name, e := range s.Envoys {
		if e.Exit != "" || !asked && strings.Contains(strings.Join(e.Log, "\n"), "initial fetch timed out") {
			t.Errorf("step %s: %s stalled or ended: %s %q", step.ID, name, e.Exit, e.Log)
		}
	}
}
