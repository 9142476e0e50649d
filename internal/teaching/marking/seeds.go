package marking

import (
	"context"
	"slices"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/grade"
	"github.com/cplab/cplab/internal/model/verdict"
)

// Seeds says which values of ${seed} a batch uses, beside that of its lessons.
type Seeds struct {
	// Secret, unless it is 0, is a seed that an answer must pass with as well. The
	// lessons then have the seed that students were shown.
	Secret int64
	// Preview is for lessons whose own seed may be secret. They are also run with the
	// default one, for what a student may see at once.
	Preview bool
}

// trial is how one lesson's exercise is run.
type trial struct {
	// open is the lesson as a student may see it, and secret as they may not. Either
	// may be nil.
	open, secret *course.Lesson
	// both is whether the open run counts too.
	both bool
	// unproven is the verdict on the reference, if the environment kept it from one.
	unproven []verdict.Check
}

// plan gives a lesson a second seed only if the reference passes with it, which
// shows that the task is the same.
func (b Batch) plan(ctx context.Context, lesson *course.Lesson) (trial, error) {
	plain := trial{open: lesson}
	switch {
	case lesson.Sealed():
		return plain, nil
	case b.Seeds.Preview:
		open, err := lesson.WithSeed(course.DefaultSeed)
		if err == nil && open == nil {
			return plain, nil
		}
		if err != nil || verdict.Overall(b.prove(ctx, open)) == verdict.Failed {
			open = nil
		}
		return trial{open: open, secret: lesson}, context.Cause(ctx)
	case b.Seeds.Secret == 0:
		return plain, nil
	}

	secret, err := lesson.WithSeed(b.Seeds.Secret)
	switch {
	case err == nil && secret == nil:
		return plain, nil
	case err == nil && !lesson.SameTask(secret):
		b.Warn(i18n.T("%s is marked with the students' seed alone, since its text shows them the seed", lesson.ID))
		return plain, nil
	case err == nil:
		switch proof := b.prove(ctx, secret); verdict.Overall(proof) {
		case verdict.Passed:
			return trial{open: lesson, secret: secret, both: true}, nil
		case verdict.Error:
			return trial{open: lesson, secret: secret, both: true, unproven: proof}, nil
		}
	}
	if ctx.Err() == nil {
		b.Warn(i18n.T("%s is marked with the students' seed alone, since its reference fails with another", lesson.ID))
	}
	return plain, context.Cause(ctx)
}

// prove returns the verdict on the reference. A script that its seed makes malformed fails.
func (b Batch) prove(ctx context.Context, lesson *course.Lesson) []verdict.Check {
	checks, err := b.run(ctx, lesson, lesson.Reference)
	if err != nil {
		return []verdict.Check{{Status: verdict.Failed}}
	}
	return checks
}

// try returns the checks that count, and where any of those is secret, the ones that may be
// shown. The open run comes first, so that nothing of a secret one can turn up in it.
func (b Batch) try(ctx context.Context, t trial, files course.Files) (checks, preview []verdict.Check, err error) {
	preview = []verdict.Check{{Name: verdict.CheckRuns, Status: verdict.Skipped, Message: i18n.T("Handed in. For what is wrong with it, if anything, run cplab check.")}}
	withheld := t.open != nil && b.withholds(t.open)
	if withheld {
		if preview, err = b.run(ctx, t.open.WithoutHidden(), files); err != nil {
			return nil, nil, err
		}
	}
	var open []verdict.Check
	if t.open != nil {
		if open, err = b.run(ctx, t.open, files); err != nil || t.secret == nil && !withheld {
			return open, nil, err
		} else if !withheld {
			preview = open
		}
	}
	switch {
	case t.secret == nil, t.both && grade.Earned(t.open, open) == 0:
		return open, preview, nil
	case t.unproven != nil:
		return t.unproven, preview, nil
	}
	if checks, err = b.run(ctx, t.secret, files); t.both {
		checks = worseOf(open, checks)
	}
	return checks, preview, err
}

// worseOf returns the checks of the secret run, where those that did not pass the open one stay so.
func worseOf(open, secret []verdict.Check) []verdict.Check {
	checks := slices.Clone(secret) // the journal keeps the original
	for i, check := range checks {
		same := slices.IndexFunc(open, func(c verdict.Check) bool { return c.Name == check.Name })
		switch {
		case check.Status == verdict.Error:
		case same >= 0 && open[same].Status != verdict.Passed:
			checks[i] = open[same]
		case check.Status == verdict.Failed:
			checks[i].Message += "\n" + i18n.T("This passes with the values that cplab check uses, but not with the marker's. It must work for any.")
		}
	}
	return checks
}

func (b Batch) run(ctx context.Context, lesson *course.Lesson, files course.Files) ([]verdict.Check, error) {
	attempt := grade.Attempt{Lesson: lesson, Files: files}
	if checks, known := b.Journal.verdict(attempt); known {
		return checks, nil
	}
	checks, err := b.Grader.Run(ctx, attempt)
	if err == nil {
		b.Journal.record(attempt, checks)
	}
	return checks, err
}
