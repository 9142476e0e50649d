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
type Grader struct {
	Labs script.Labs
	// Progress, unless it is nil, is told how far the check of a project has come.
	Progress func(string)
	// LastStageOnly passes over a project's earlier stages.
	LastStageOnly bool
}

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

func (g Grader) runOnce(ctx context.Context, attempt Attempt) ([]verdict.Check, error) {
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
	checks, outcome, err := g.Judge(ctx, slot, s, files)
	return checks, outcome.State, err
}

// Judge is Exercise, with the whole outcome of the run.
func (g Grader) Judge(ctx context.Context, slot *session.Session, s *script.Script, files course.Files) ([]verdict.Check, script.Outcome, error) {
	if s.Project {
		return g.judgeProject(ctx, slot, s, files)
	}
	return g.judge(ctx, slot, s, files)
}

// judge runs the last step of s.
func (g Grader) judge(ctx context.Context, slot *session.Session, s *script.Script, files course.Files) ([]verdict.Check, script.Outcome, error) {
	var outcome script.Outcome
	err := missingFile(s.Lesson, files)
	if err == nil && s.Project {
		err = unfit(s.Lesson, files)
	}
	if err == nil {
		outcome, err = g.Labs.Exercise(ctx, slot, s, files)
	}
	if ctx.Err() != nil {
		return nil, script.Outcome{}, context.Cause(ctx)
	}

	problem := verdict.Check{Name: verdict.CheckRuns, Status: verdict.Failed}
	passed := append([]string{verdict.CheckCompiles}, outcome.Passed...)
	borrowed := offLimits(s.Lesson, files)
	switch _, broken := errors.AsType[*runner.CompileError](err); {
	case broken:
		problem.Name, problem.Message = verdict.CheckCompiles, err.Error()
	case statusFor(err) == verdict.Error:
		problem.Status, problem.Message, passed = verdict.Error, err.Error(), nil
	case borrowed != "":
		problem.Name, problem.Message, passed = verdict.CheckOwnWork, borrowed, passed[:1]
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
	if problem.Name != "" && !slices.Contains(names, problem.Name) {
		names = append(names, problem.Name)
	}
	var checks []verdict.Check
	for _, name := range names {
		switch {
		case name == problem.Name:
			checks = append(checks, problem)
		case slices.Contains(passed, name):
			checks = append(checks, verdict.Check{Name: name, Status: verdict.Passed})
		default:
			checks = append(checks, notReached([]string{name})...)
		}
	}
	return checks, outcome, nil
}

func notReached(names []string) (checks []verdict.Check) {
	for _, name := range names {
		checks = append(checks, verdict.Check{Name: name, Status: verdict.Skipped, Message: i18n.T("not reached")})
	}
	return checks
}

// statusFor says whether an error is the answer's fault.
func statusFor(err error) verdict.Status {
	if fault.KindOf(err) == fault.Environment || errors.Is(err, script.ErrLesson) {
		return verdict.Error
	}
	return verdict.Failed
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
	case failure.Standard != "":
		headline, advice := standardText(failure.Standard)
		if check.Name, check.Expected = failure.Standard, ""; failure.Action.Check != "" && failure.Action.Command() == "" {
			failure.Observed = append(failure.Observed, s.Explain(s.Texts.Local(), outcome).Headline)
		}
		check.Message = message(headline, outcome.Observations(), advice)
	case failure.Crashed || failure.Flooded || unreadable:
		check.Message, check.Expected = failure.Err.Error(), ""
	case failure.Action.Check != "":
		section := s.Explain(s.Texts.Local(), outcome)
		check.Name, check.Hint = failure.Action.Check, failure.Action.Hint
		check.Message = message(section.Headline, outcome.Observations(), section.Body)
	case failure.Err != nil:
		check.Message = failure.Err.Error()
	default:
		check.Message = i18n.T("the exercise did not get as far as its checks")
	}
	return check
}

// message puts what was observed between a headline and the advice, which may be a guess.
func message(headline string, observed []string, advice string) string {
	lines := []string{headline}
	for _, observation := range observed {
		if !strings.Contains(observation, headline) {
			lines = append(lines, "- "+observation)
		}
	}
	if len(lines) > 1 {
		lines = append(lines, "")
	}
	return strings.TrimSpace(strings.Join(append(lines, advice), "\n"))
}

func standardText(check string) (headline, advice string) {
	switch check {
	case verdict.CheckHandlesErrors:
		return i18n.T("the code passes while every call succeeds, but not once one has failed"),
			i18n.T("Any call can fail. Return its error, so that the work is tried again, and report nothing as done that is not.")
	case verdict.CheckKeepsTheRest:
		return i18n.T("the code did not keep what it was not asked to change"), i18n.T("Start from what is there, and change only what the task names.")
	}
	return i18n.T("the code changed something that it shares, and does not own"), i18n.T("Others read the same object. Leave it as it is, and change a deep copy.")
}
