package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/grade"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/model/verdict"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/internal/teaching/selftest"
)

// survivorsFile gives, by name, the reason why a mutant behaves as the reference does.
const survivorsFile = "survivors.yaml"

// mutant is the reference with one file changed. Its name has no line number, so that it outlasts an edit.
type mutant struct {
	name, file string
	content    []byte
}

type result struct {
	killed, tried int
	problems      []string
}

func mutantsOf(ctx context.Context, lesson *course.Lesson) (mutants []mutant, err error) {
	if lesson.IsGo() {
		if mutants, err = goMutants(ctx, script.Package(lesson, lesson.Reference).Files, lesson.Reference.Names(), fixtureConstants(lesson)); err != nil {
			return nil, err
		}
	}
	for _, file := range lesson.Editable {
		if path.Ext(file) == ".yaml" {
			more, err := yamlMutants(file, lesson.Reference[file])
			if err != nil {
				return nil, err
			}
			mutants = append(mutants, more...)
		}
	}
	seen := map[string]int{}
	for i, m := range mutants {
		if seen[m.name]++; seen[m.name] > 1 {
			mutants[i].name = fmt.Sprintf("%s (%d)", m.name, seen[m.name])
		}
	}
	return mutants, nil
}

// try grades a lesson's mutants, and holds the verdicts against its survivors and its named checks.
func try(ctx context.Context, tree fs.FS, labs script.Labs, lesson *course.Lesson, only *regexp.Regexp) (r result, err error) {
	mutants, err := mutantsOf(ctx, lesson)
	if err != nil {
		return r, err
	}
	mutants = slices.DeleteFunc(mutants, func(m mutant) bool { return !only.MatchString(m.name) })
	failures, err := firstFailures(ctx, labs, lesson, mutants)
	if err != nil {
		return r, err
	}
	reasons, err := readSurvivors(tree, lesson)
	if err != nil {
		return r, err
	}
	unproven := lesson.Checks()
	prove := func(check string) { unproven = slices.DeleteFunc(unproven, func(c string) bool { return c == check }) }
	for i, m := range mutants {
		failure := failures[i]
		if *verbose {
			headline, _, _ := strings.Cut(failure.Message, "\n")
			fmt.Printf("  %s\n      %s: %s\n", m.name, failure.Name, headline)
		}
		// A file that cannot even be read is YAML's counterpart of code that does not compile.
		if failure.Name == verdict.CheckCompiles || failure.Name == verdict.CheckRuns && path.Ext(m.file) == ".yaml" {
			continue
		}
		if r.tried++; failure.Name != "" {
			r.killed++
			prove(failure.Name)
		} else if reasons[m.name] == "" {
			r.problems = append(r.problems, fmt.Sprintf("survived: %q", m.name))
		} else {
			delete(reasons, m.name)
		}
	}
	if only.String() != "" {
		return r, nil
	}
	for _, name := range slices.Sorted(maps.Keys(reasons)) {
		r.problems = append(r.problems, fmt.Sprintf("listed, but is no survivor: %q", name))
	}
	variants, err := selftest.Variants(tree, lesson)
	for _, variant := range variants {
		prove(variant.Fails)
	}
	for _, check := range unproven {
		r.problems = append(r.problems, "no mutant or wrong answer fails this check first: "+check)
	}
	return r, err
}

// firstFailures returns the check that each mutant fails first, which is empty if it passes.
func firstFailures(ctx context.Context, labs script.Labs, lesson *course.Lesson, mutants []mutant) ([]verdict.Check, error) {
	// Were the reference to fail when it is built and run as they are, no kill would mean anything.
	file := lesson.Editable[0]
	mutants = append(slices.Clip(mutants), mutant{file: file, content: append(slices.Clip(lesson.Reference[file]), '\n')})

	attempts := make([]grade.Attempt, len(mutants))
	var packages []runner.Package
	for i, m := range mutants {
		attempts[i] = grade.Attempt{Lesson: lesson, Files: lesson.Reference.With(course.Files{m.file: m.content})}
		packages = append(packages, script.Package(lesson, attempts[i].Files))
	}
	if lesson.IsGo() {
		if err := labs.Builder.Prebuild(ctx, packages...); err != nil {
			return nil, err
		}
	}
	failures := make([]verdict.Check, len(mutants))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(*jobs)
	for i, attempt := range attempts {
		group.Go(func() error {
			checks, err := grade.Grader{Labs: labs}.Run(ctx, attempt)
			if failures[i], _ = verdict.FirstProblem(checks); failures[i].Status == verdict.Error {
				return fmt.Errorf("%s was not marked: %s", mutants[i].name, failures[i].Message)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if control := failures[len(failures)-1]; control.Name != "" {
		return nil, fmt.Errorf("the reference fails %s: %s", control.Name, control.Message)
	}
	return failures, nil
}

func readSurvivors(tree fs.FS, lesson *course.Lesson) (reasons map[string]string, err error) {
	name := path.Join(lesson.SolutionDir(), "testdata", survivorsFile)
	data, err := fs.ReadFile(tree, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err == nil {
		err = textfile.DecodeYAML(name, data, &reasons)
	}
	return reasons, err
}
