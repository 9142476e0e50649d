package course_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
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
	tree = checkout()

	only    = flag.String("lesson", "", "test only the lessons whose id matches this regular expression")
	screens = flag.String("screens", "", "print each step's picture in this language")
	named   = flag.String("variant", "", "grade only the variants whose name matches this regular expression; the story is named story")
	every   = flag.Bool("answers", false, "grade every variant, as -lesson does, and not just a sample")
)

// The body of the TUI at 80x24.
const bodyWidth, bodyHeight = 78, 22

// checkout lets a compiled test run from the root of the checkout too.
func checkout() fs.FS {
	if _, err := os.Stat("chapters"); err == nil {
		return os.DirFS(".")
	}
	return os.DirFS("../../../..")
}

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
	if testing.Short() { // a project is always compiled
		lessons = slices.DeleteFunc(lessons, func(lesson *course.Lesson) bool { return lesson.Project })
	}
	if len(lessons) == 0 {
		t.Fatalf("no lesson matches %q", *only)
	}
	return lessons
}

// linkedVariants returns the starter and the reference, which run from the test's own binary.
func linkedVariants(variants []selftest.Variant) []selftest.Variant {
	return variants[:min(len(variants), 2)]
}

// isChosen reports whether the flags ask for a variant, or for the story. The sample is what needs
// no compiler: the story, the starter and the reference, and of a project only the starter.
func isChosen(t *testing.T, lesson *course.Lesson, name string) bool {
	t.Helper()
	if *named == "" && *only == "" && !*every {
		return name == "starter" || !lesson.Project && (name == "story" || name == "reference")
	}
	return must(regexp.MatchString(*named, name))(t)
}

func chosenVariants(t *testing.T, lesson *course.Lesson) []selftest.Variant {
	t.Helper()
	variants := must(selftest.Variants(tree, lesson))(t)
	if testing.Short() {
		return linkedVariants(variants)
	}
	return slices.DeleteFunc(variants, func(v selftest.Variant) bool { return !isChosen(t, lesson, v.Name) })
}

// toPrebuild returns the answer's package if it needs compiling, and can share a process with others.
func toPrebuild(lesson *course.Lesson, files course.Files) []runner.Package {
	if !lesson.IsGo() || files.Equal(lesson.Starter) || files.Equal(lesson.Reference) && !lesson.Project {
		return nil
	}
	for _, content := range files {
		if actsAtStart.Match(content) {
			return nil
		}
	}
	return []runner.Package{script.Package(lesson, files)}
}

var actsAtStart = regexp.MustCompile(`(?m)^func init\(\)|^(var .*|\t\w+ += )flag\.`)

// prebuild links the exercises together, and each project's programs.
func prebuild(ctx context.Context, labs script.Labs, packages []runner.Package) (err error) {
	groups := map[string][]runner.Package{}
	for _, p := range packages {
		key := ""
		if p.Main {
			key = p.Dir
		}
		groups[key] = append(groups[key], p)
	}
	for _, group := range groups {
		err = errors.Join(err, labs.Builder.Prebuild(ctx, group...))
	}
	return err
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
		variants[lesson] = chosenVariants(t, lesson)
		for _, variant := range variants[lesson] {
			packages = append(packages, toPrebuild(lesson, variant.Files)...)
		}
	}
	if err := prebuild(t.Context(), labs, packages); err != nil {
		t.Fatal(err)
	}

	for _, lesson := range lessons {
		t.Run(lesson.ID, func(t *testing.T) {
			t.Parallel()
			s := must(script.Compile(lesson))(t)
			if err := selftest.Complete(lesson); err != nil {
				t.Error(err)
			}
			t.Run("story", func(t *testing.T) {
				if !isChosen(t, lesson, "story") {
					t.SkipNow()
				}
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
