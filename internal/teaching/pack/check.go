package pack

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/internal/teaching/selftest"
)

// Prove runs the course's self-test on one of the pack's lessons: its story goes as
// written, and the starter, the reference and each variant get their verdicts. It runs
// each of those the given number of times.
func (p *Pack) Prove(ctx context.Context, labs script.Labs, lesson *course.Lesson, times int) error {
	ctx, release := context.WithCancel(ctx) // the lesson's executables
	defer release()
	compiled, malformed := script.Compile(lesson)
	variants, err := selftest.Variants(p.Tree, lesson)
	if err := errors.Join(malformed, selftest.Complete(lesson), err); err != nil {
		return err
	}
	if lesson.IsGo() {
		// A missing Go shows here, as the environment's fault and not as a wrong verdict.
		starter := script.Package(lesson, lesson.Starter)
		if _, err := labs.Builder.Build(ctx, starter, starter); err != nil {
			return fmt.Errorf("%s: %w", lesson.Dir(), err)
		}
		var packages []runner.Package
		for _, variant := range variants[1:] {
			packages = append(packages, script.Package(lesson, variant.Files))
		}
		if lesson.Project { // whole programs may each define the same flags
			packages = packages[:1]
		}
		// If one of them does not compile, judging it builds it alone and says so.
		_ = labs.Builder.Prebuild(ctx, packages...)
	}
	problems := []error{repeat(ctx, times, func() error { return selftest.Story(ctx, labs, compiled, nil) })}
	if fault.KindOf(problems[0]) == fault.Environment {
		return problems[0]
	}
	for _, variant := range variants {
		if err := repeat(ctx, times, func() error { return selftest.Judge(ctx, labs, compiled, variant) }); err != nil {
			problems = append(problems, fmt.Errorf("%s/testdata/variants.yaml: %w", lesson.SolutionDir(), err))
		}
	}
	if problem := errors.Join(problems...); problem != nil || len(lesson.Terms.Hidden) == 0 {
		return problem
	}
	open, err := script.Compile(openPart(lesson))
	if err == nil {
		err = selftest.Judge(ctx, labs, open, selftest.Variant{Name: "reference", Files: lesson.Reference})
	}
	if err != nil {
		return i18n.Errorf("without its hidden checks, as students run it: %w", err)
	}
	return nil
}

// repeat returns the first failure among the runs of try, and says so if some of them passed.
func repeat(ctx context.Context, times int, try func() error) error {
	var first error
	failures := 0
	for range times {
		err := try()
		if ctx.Err() != nil || fault.KindOf(err) == fault.Environment {
			return err
		}
		if err != nil {
			first, failures = cmp.Or(first, err), failures+1
		}
	}
	if first != nil && failures < times {
		return i18n.Errorf("this depends on chance, as it went wrong in %d of %d runs: %w", failures, times, first)
	}
	return first
}
