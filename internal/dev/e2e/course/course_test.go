package course_test

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/leaktest"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/internal/runner/linked"
	"github.com/cplab/cplab/internal/teaching/selftest"
	"github.com/cplab/cplab/internal/ui/view"
	"github.com/cplab/cplab/lab/host"
)

var (
	tree = os.DirFS("../../../..")

	only    = flag.String("lesson", "", "test only the lessons whose id matches this regular expression")
	screens = flag.String("screens", "", "print each step's picture in this language")
)

// The body of the TUI at 80x24.
const bodyWidth, bodyHeight = 78, 22

func TestMain(m *testing.M) {
	programs := linked.Programs()
	for name, program := range programs {
		programs[name] = func() host.Program {
			serveUsage()
			return program()
		}
	}
	runner.RunIfChild(programs)
	leaktest.Main(m)
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func newLabs(t *testing.T) script.Labs {
	t.Helper()
	builder := runner.NewBuilder(tree)
	t.Cleanup(builder.Close)
	labs := script.Labs{Builder: builder}
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		labs.Patience = 5 * engine.Patience // the detector makes index measure that much slower
	}
	return labs
}

// chosenLessons returns those that -lesson matches.
func chosenLessons(t *testing.T) []*course.Lesson {
	t.Helper()
	pattern := must(regexp.Compile(*only))(t)
	lessons := slices.DeleteFunc(slices.Clone(must(course.Load(tree))(t).Lessons()), func(lesson *course.Lesson) bool { return !pattern.MatchString(lesson.ID) })
	if len(lessons) == 0 {
		t.Fatalf("no lesson matches %q", *only)
	}
	return lessons
}

// linkedVariants returns the starter and the reference, which run from the test's own binary.
func linkedVariants(variants []selftest.Variant) []selftest.Variant {
	return variants[:min(len(variants), 2)]
}

// TestCourse, with -short, compiles nothing.
func TestCourse(t *testing.T) {
	labs := newLabs(t)
	if language, ok := i18n.Parse(*screens); ok {
		i18n.Use(language)
	}
	lessons := chosenLessons(t)
	var packages []runner.Package
	variants := map[*course.Lesson][]selftest.Variant{}
	for _, lesson := range lessons {
		if variants[lesson] = must(selftest.Variants(tree, lesson))(t); testing.Short() {
			variants[lesson] = linkedVariants(variants[lesson])
		}
		if lesson.IsGo() && lesson.Exercise() != nil {
			for _, variant := range variants[lesson][2:] {
				packages = append(packages, script.Package(lesson, variant.Files))
			}
		}
	}
	if len(packages) > 0 {
		if err := labs.Builder.Prebuild(t.Context(), packages...); err != nil {
			t.Fatal(err)
		}
	}

	for _, lesson := range lessons {
		t.Run(lesson.ID, func(t *testing.T) {
			t.Parallel()
			s := must(script.Compile(lesson))(t)
			if err := selftest.Complete(lesson); err != nil {
				t.Error(err)
			}
			t.Run("story", func(t *testing.T) {
				t.Parallel()
				if err := selftest.Story(t.Context(), labs, s, func(step *course.Step, outcome script.Outcome) { checkPicture(t, s, step, outcome) }); err != nil {
					t.Error(err)
				}
			})
			for _, variant := range variants[lesson] {
				t.Run(variant.Name, func(t *testing.T) {
					t.Parallel()
					if err := selftest.Judge(t.Context(), labs, s, variant); err != nil {
						t.Error(err)
					}
				})
			}
		})
	}
}

// checkPicture fails if a step's picture, with its words, needs scrolling at 80x24.
func checkPicture(t *testing.T, s *script.Script, step *course.Step, outcome script.Outcome) {
	t.Helper()
	if len(step.Run) == 0 {
		return
	}
	for language, text := range s.Texts {
		see := s.Fill(text.Section(course.SectionSee, step.ID), outcome.State)
		p := page.Page{Kind: page.See, View: step.View, Headline: see.Headline, Caption: see.Body, Commands: step.Commands()}
		if step.Predict != nil {
			p.Result = "(the prediction)"
		}
		lines := view.Picture(p, outcome.State, bodyWidth)
		if len(lines) > bodyHeight {
			t.Errorf("step %s in %s is %d lines tall, and %d fit:\n%s", step.ID, language, len(lines), bodyHeight, strings.Join(lines, "\n"))
		}
		if string(language) == *screens {
			fmt.Printf("%s\n%s\n\n", "== "+s.ID+" "+step.ID, strings.Join(lines, "\n"))
		}
	}
}
