package course_test

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/grade"
	"github.com/cplab/cplab/internal/model/verdict"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/internal/teaching/selftest"
)

var (
	folders  = flag.String("try", "", "print the verdict on each folder that this pattern matches, as an answer to the -lesson whose id is in its path, or the only one")
	unproven = flag.Bool("unproven", false, "fail for each check that no variant fails first")
)

// TestTry is an author's tool: it prints verdicts, with their messages.
func TestTry(t *testing.T) {
	if *folders == "" {
		t.Skip("no -try")
	}
	labs, lessons := newLabs(t), chosenLessons(t)
	attempts := map[string]grade.Attempt{}
	var packages []runner.Package
	dirs := must(filepath.Glob(*folders))(t)
	for _, dir := range dirs {
		for _, lesson := range lessons {
			if info, err := os.Stat(dir); err != nil || !info.IsDir() || len(lessons) > 1 && !strings.Contains(dir+"/", lesson.ID+"/") {
				continue
			}
			files := lesson.Reference.With(nil)
			if lesson.Project { // a folder is a whole program
				files = lesson.Starter.With(nil)
			}
			for name, content := range must(course.ReadFiles(os.DirFS(dir), "."))(t) {
				if lesson.Owns(name) {
					files[name] = content
				}
			}
			attempts[dir], packages = grade.Attempt{Lesson: lesson, Files: files}, append(packages, toPrebuild(lesson, files)...)
		}
	}
	if len(attempts) == 0 {
		t.Fatalf("no folder of those lessons matches %s", *folders)
	}
	if len(packages) > 1 {
		_ = prebuild(t.Context(), labs, packages) // one that does not compile is built alone, and says so
	}
	for _, dir := range dirs {
		if attempt, ok := attempts[dir]; ok {
			began := time.Now()
			problem, failed := verdict.FirstProblem(must(grade.Grader{Labs: labs}.Run(t.Context(), attempt))(t))
			if took := time.Since(began).Round(10 * time.Millisecond); failed {
				fmt.Printf("== %s: %s %s (%s)\n%s\n\n", dir, problem.Status, problem.Name, took, problem.Message)
			} else {
				fmt.Printf("== %s: passed (%s)\n\n", dir, took)
			}
		}
	}
}

func TestEveryCheckCatchesAnAnswer(t *testing.T) {
	if !*unproven {
		t.Skip("no -unproven")
	}
	for _, lesson := range chosenLessons(t) {
		if checks := selftest.Unproven(lesson, must(selftest.Variants(tree, lesson))(t)); len(checks) > 0 {
			t.Errorf("%s: no variant fails first: %s", lesson.ID, strings.Join(checks, ", "))
		}
	}
}

// A misspelt name would forbid nothing.
func TestOffLimitsNamesExist(t *testing.T) {
	for _, lesson := range chosenLessons(t) {
		for _, name := range lesson.OffLimits {
			parts := strings.Split(name, ".")
			receiver := ""
			if len(parts) == 3 {
				receiver = `\(\w+ \*?` + parts[1] + `\) `
			}
			declaration := regexp.MustCompile(`(?m)^func ` + receiver + parts[len(parts)-1] + `[(\[]`)
			found := false
			for _, file := range must(fs.Glob(tree, "lab/"+parts[0]+"/*.go"))(t) {
				found = found || declaration.Match(must(fs.ReadFile(tree, file))(t))
			}
			if !found {
				t.Errorf("%s: lab/ has no %s", lesson.ID, name)
			}
		}
	}
}
