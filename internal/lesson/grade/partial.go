package grade

import (
	"context"
	"slices"

	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/model/verdict"
)

// Run checks an attempt's exercise, if it has one, in a private lab. It fails only
// if ctx ends or the lesson itself is malformed.
//
// A run stops at its first failure. Where that check has a share of the marks, the
// exercise runs again without it, so that a check's place in the script decides no mark.
func (g Grader) Run(ctx context.Context, attempt Attempt) ([]verdict.Check, error) {
	lesson := attempt.Lesson
	var all []verdict.Check
	for failed := []string(nil); ; {
		if attempt.Lesson = lesson.Past(failed); failed != nil && len(attempt.Lesson.Checks()) == 0 && lesson.Project {
			return all, nil
		}
		checks, err := g.runOnce(ctx, attempt)
		if err != nil {
			return nil, err
		}
		for _, check := range checks {
			if i := slices.IndexFunc(all, func(c verdict.Check) bool { return c.Name == check.Name }); i < 0 {
				all = append(all, check)
			} else if check.Status != verdict.Skipped {
				all[i] = check
			}
		}
		problem, _ := verdict.FirstProblem(checks)
		if lesson.Terms.Shares[problem.Name] == 0 || slices.Contains(failed, problem.Name) {
			return all, nil
		}
		failed = append(failed, problem.Name)
	}
}

// Credit is the part of its marks, from 0 to 1, that an exercise's checks earn. A check
// with no share must pass for any to be earned. A crash loses only what it kept from passing.
func Credit(terms course.Terms, checks []verdict.Check) float64 {
	var earned, total float64
	if terms.Unseen != nil {
		total = *terms.Unseen
	}
	for _, check := range checks {
		share := terms.Shares[check.Name]
		switch total += share; {
		case check.Status == verdict.Passed:
			earned += share
		case check.Status == verdict.Error, share == 0 && check.Name != verdict.CheckRuns:
			return 0
		}
	}
	switch {
	case total > 0:
		return earned / total
	case len(checks) > 0 && verdict.Overall(checks) == verdict.Passed:
		return 1
	}
	return 0
}
