package pack

import (
	"context"
	"errors"
	"fmt"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/internal/teaching/selftest"
)

// Prove runs the course's self-test on one of the pack's lessons: its story goes as
// written, and the starter, the reference and each variant get their verdicts.
func (p *Pack) Prove(ctx context.Context, labs script.Labs, lesson *course.Lesson) error {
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
		// If one of them does not compile, judging it builds it alone and says so.
		_ = labs.Builder.Prebuild(ctx, packages...)
	}
	problems := []error{selftest.Story(ctx, labs, compiled, nil)}
	if fault.KindOf(problems[0]) == fault.Environment {
		return problems[0]
	}
	for _, variant := range variants {
		if err := selftest.Judge(ctx, labs, compiled, variant); err != nil {
			problems = append(problems, fmt.Errorf("%s/testdata/variants.yaml: %w", lesson.SolutionDir(), err))
		}
	}
	return errors.Join(problems...)
}
