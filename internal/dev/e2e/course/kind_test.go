package course_test

import (
	"context"
	"flag"
	"os"
	"regexp"
	"testing"

	"github.com/cplab/cplab/internal/cluster/kind"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/teaching/selftest"
)

var (
	onKind = flag.Bool("kind", false, "run the tests that create kind clusters")
	keep   = flag.Bool("keep", false, "leave the kind clusters for the next run")
)

// TestOnKind holds every lesson that uses a cluster to the verdicts that TestCourse
// gets on the embedded one, and plays the steps that need kind.
func TestOnKind(t *testing.T) {
	if !*onKind {
		t.Skip("make test-kind runs it")
	}
	labs := newLabs(t)
	labs.Kind = &kind.Clusters{Image: os.Getenv("CPLAB_NODE_IMAGE"), Prefix: "cplabtest"}
	for _, chapter := range must(course.Load(tree))(t).Chapters {
		t.Run(chapter.ID, func(t *testing.T) {
			if !*keep {
				t.Cleanup(func() {
					if err := labs.Kind.Delete(context.Background(), chapter.ID); err != nil {
						t.Error(err)
					}
				})
			}
			for _, lesson := range chapter.Lessons {
				if session.UsesCluster(lesson.Parts) && !lesson.Project && regexp.MustCompile(*only).MatchString(lesson.ID) {
					t.Run(lesson.ID[len(chapter.ID)+1:], func(t *testing.T) { testOnKind(t, labs, lesson) })
				}
			}
		})
	}
}

func testOnKind(t *testing.T, labs script.Labs, lesson *course.Lesson) {
	s := must(script.Compile(lesson))(t)
	t.Run("story", func(t *testing.T) {
		if err := selftest.Story(t.Context(), labs, s, func(step *course.Step, outcome script.Outcome) { checkPicture(t, s, step, outcome) }); err != nil {
			t.Error(err)
		}
	})
	variants := must(selftest.Variants(tree, lesson))(t)
	for _, variant := range variants[:min(len(variants), 2)] { // the starter and the reference
		t.Run(variant.Name, func(t *testing.T) {
			if err := selftest.Judge(t.Context(), labs, s, variant); err != nil {
				t.Error(err)
			}
		})
	}
}
