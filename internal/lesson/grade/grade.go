// Package grade checks answers and scores them.
package grade

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/model/verdict"
	"github.com/cplab/cplab/internal/runner"
)

// Attempt is what a learner has for one lesson.
type Attempt struct {
	Lesson  *course.Lesson
	Files   course.Files
	Answers map[string]string // by question
}

// Grader checks attempts. It is safe for concurrent use.
type Grader struct{ Labs script.Labs }

// Report checks attempts side by side, each in a private lab.
func (g Grader) Report(ctx context.Context, attempts []Attempt) (verdict.Report, error) {
	lessons := make([]verdict.Lesson, len(attempts))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), 4))
	for i, attempt := range attempts {
		group.Go(func() error {
			checks, err := g.Run(ctx, attempt)
			lessons[i] = Score(attempt, checks)
			return err
		})
	}
	err := group.Wait()
	return verdict.NewReport(lessons), err
}

// Run checks an attempt's exercise, if it has one, in a private lab. It fails only
// if ctx ends or the lesson itself is malformed.
func (g Grader) Run(ctx context.Context, attempt Attempt) ([]verdict.Check, error) {
	// Once interrupted, the lessons that are still waiting must not each start a lab.
	if attempt.Lesson.Exercise() == nil || ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	compiled, err := script.Compile(attempt.Lesson)
	if err != nil {
		return nil, err
	}
	ctx, release := context.WithCancel(ctx) // the executable
	defer release()
	slot := session.New("")
	defer slot.Clear()
	checks, _, err := g.Exercise(ctx, slot, compiled, attempt.Files)
	return checks, err
}

// Exercise checks files in a lab that it leaves on session. The state is that at the
// verdict, or nil if no lab started. It fails only if ctx ends.
func (g Grader) Exercise(ctx context.Context, slot *session.Session, s *script.Script, files course.Files) ([]verdict.Check, *state.State, error) {
	var outcome script.Outcome
	err := missingFile(s.Lesson, files)
	if err == nil {
		outcome, err = g.Labs.Exercise(ctx, slot, s, files)
	}
	if ctx.Err() != nil {
		return nil, nil, context.Cause(ctx)
	}

	problem := verdict.Check{Name: verdict.CheckRuns, Status: verdict.Failed}
	passed := append([]string{verdict.CheckCompiles}, outcome.Passed...)
	switch _, broken := errors.AsType[*runner.CompileError](err); {
	case broken:
		problem.Name, problem.Message = verdict.CheckCompiles, err.Error()
	case fault.KindOf(err) == fault.Environment:
		problem.Status, problem.Message, passed = verdict.Error, err.Error(), nil
	case err != nil:
		problem.Message, passed = err.Error(), nil
	case outcome.Failure != nil:
		problem, passed = explain(s, outcome), append(passed, verdict.CheckRuns)
	default:
		problem, passed = verdict.Check{}, append(passed, verdict.CheckRuns)
	}

	names := append([]string{verdict.CheckRuns}, s.Exercise().Checks()...)
	if s.IsGo() {
		names = append([]string{verdict.CheckCompiles}, names...)
	}
	var checks []verdict.Check
	for _, name := range names {
		switch {
		case name == problem.Name:
			checks = append(checks, problem)
		case slices.Contains(passed, name):
			checks = append(checks, verdict.Check{Name: name, Status: verdict.Passed})
		default:
			checks = append(checks, verdict.Check{Name: name, Status: verdict.Skipped, Message: i18n.T("not reached")})
		}
	}
	return checks, outcome.State, nil
}

func missingFile(lesson *course.Lesson, files course.Files) error {
	for _, name := range lesson.Editable {
		if _, present := files[name]; !present {
			return i18n.Errorf("%s/%s is missing; restore it with: cplab reset %s", lesson.Dir(), name, lesson.ID)
		}
	}
	return nil
}

// explain turns a failure into the lesson's own words for it, where it has some.
func explain(s *script.Script, outcome script.Outcome) verdict.Check {
	failure := outcome.Failure
	check := verdict.Check{Name: verdict.CheckRuns, Status: verdict.Failed, Expected: failure.Expected()}
	unreadable := fault.KindOf(failure.Err) == fault.Usage
	if !unreadable {
		for _, event := range failure.Events {
			check.Events = append(check.Events, strings.TrimSpace(fmt.Sprintf("%s %s", event.Actor, event.LocalSummary())))
		}
	}
	switch {
	case failure.Crashed || unreadable:
		check.Message, check.Expected = failure.Err.Error(), ""
	case failure.Action.Check != "":
		section := s.Fill(s.Texts.Local().Section(course.SectionCheck, failure.Action.Check), outcome.State)
		check.Name, check.Hint = failure.Action.Check, failure.Action.Hint
		check.Message = strings.TrimSpace(section.Headline + "\n" + section.Body)
	case failure.Err != nil:
		check.Message = failure.Err.Error()
	default:
		check.Message = i18n.T("the exercise did not get as far as its checks")
	}
	return check
}
