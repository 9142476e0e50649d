package course_test

import (
	"context"
	"flag"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/grade"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/model/verdict"
	"github.com/cplab/cplab/internal/teaching/selftest"
)

var busy = flag.Bool("busy", true, "keep every core busy through TestSoak")

// trial is a story or an exercise, which must come out the same way every time.
type trial struct {
	name string
	// run returns one line for each prediction or check.
	run   func(context.Context) ([]string, error)
	first []string
}

// TestSoak is run by make soak. It goes on after a failure, to show how often that happens.
func TestSoak(t *testing.T) {
	if *rounds == 0 {
		t.Skip("needs -rounds")
	}
	if *busy {
		keepCoresBusy(t)
	}
	labs := newLabs(t)
	var trials []*trial
	for _, lesson := range chosenLessons(t) {
		s := must(script.Compile(lesson))(t)
		trials = append(trials, storyTrial(labs, s))
		for _, variant := range linkedVariants(must(selftest.Variants(tree, lesson))(t)) {
			trials = append(trials, exerciseTrial(labs, s, variant))
		}
	}

	for round := 1; round <= *rounds; round++ {
		began := time.Now()
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for _, trial := range trials {
			group.Go(func() error {
				if err := trial.repeat(t.Context()); err != nil {
					t.Errorf("round %d, %s: %v", round, trial.name, err)
				}
				return nil
			})
		}
		_ = group.Wait()
		t.Logf("round %d of %d: %d stories and exercises in %s", round, *rounds, len(trials), time.Since(began).Round(time.Second))
	}
}

func (t *trial) repeat(ctx context.Context) error {
	results, err := t.run(ctx)
	switch {
	case err != nil:
		return err
	case t.first == nil:
		t.first = results
	case !slices.Equal(results, t.first):
		return fmt.Errorf("at first:\n%s\nand now:\n%s", strings.Join(t.first, "\n"), strings.Join(results, "\n"))
	}
	return nil
}

func storyTrial(labs script.Labs, s *script.Script) *trial {
	return &trial{name: s.ID + " story", run: func(ctx context.Context) (results []string, err error) {
		err = selftest.Story(ctx, labs, s, func(step *course.Step, outcome script.Outcome) {
			if step.Predict != nil {
				observed, _ := s.Observed(step, outcome.State) // Story has checked it
				results = append(results, step.ID+": "+observed)
			}
		})
		return results, err
	}}
}

func exerciseTrial(labs script.Labs, s *script.Script, variant selftest.Variant) *trial {
	return &trial{name: s.ID + " " + variant.Name, run: func(ctx context.Context) (results []string, err error) {
		slot := session.New("")
		defer slot.Clear()
		checks, _, err := grade.Grader{Labs: labs}.Exercise(ctx, slot, s, variant.Files)
		if err != nil {
			return nil, err
		}
		if problem, _ := verdict.FirstProblem(checks); problem.Name != variant.Fails || problem.Status == verdict.Error {
			return nil, fmt.Errorf("it should fail %q, but fails %q: %s\nexpected: %s\n%s",
				variant.Fails, problem.Name, problem.Message, problem.Expected, strings.Join(problem.Events, "\n"))
		}
		for _, check := range checks {
			results = append(results, fmt.Sprintf("%s: %s %s", check.Name, check.Status, check.Expected))
		}
		return results, nil
	}}
}

// keepCoresBusy uses other processes, so that a lab competes for the cores and not
// for Go's scheduler. They end with the test, however that ends.
func keepCoresBusy(t *testing.T) {
	t.Helper()
	for range runtime.NumCPU() {
		spinner := exec.CommandContext(t.Context(), "sh", "-c", "while kill -0 $PPID; do :; done")
		if err := spinner.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = spinner.Wait() })
	}
}
