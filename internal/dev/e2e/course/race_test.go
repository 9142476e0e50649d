package course_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/teaching/selftest"
	"github.com/cplab/cplab/internal/ui/view"
)

var rounds = flag.Int("rounds", 0, "repeat the course, or the stale-generation race, this many times, with every core busy")

// TestStaleGenerationRace is run by make race-repeat.
func TestStaleGenerationRace(t *testing.T) {
	if *rounds == 0 {
		t.Skip("needs -rounds")
	}
	keepCoresBusy(t)
	labs := newLabs(t)
	lesson := must(must(course.Load(tree))(t).Lesson("crd/stale-generation"))(t)
	s, variants := must(script.Compile(lesson))(t), must(selftest.Variants(tree, lesson))(t)

	pictures := map[string]int{}
	for round := range *rounds {
		err := selftest.Story(t.Context(), labs, s, func(step *course.Step, outcome script.Outcome) {
			if step.ID == "break" {
				pictures[strings.Join(view.Draw(step.View, outcome.State, bodyWidth), "\n")]++
			}
		})
		for _, variant := range linkedVariants(variants) {
			if err == nil {
				err = selftest.Judge(t.Context(), labs, s, variant)
			}
		}
		if err != nil {
			t.Fatalf("round %d: %v", round+1, err)
		}
	}
	for picture, times := range pictures {
		t.Logf("%d times:\n%s", times, picture)
	}
	if len(pictures) != 1 {
		t.Errorf("the race was drawn in %d different ways", len(pictures))
	}
}
