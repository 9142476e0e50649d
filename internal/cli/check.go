package cli

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/grade"
	"github.com/cplab/cplab/internal/lesson/workspace"
	"github.com/cplab/cplab/internal/model/verdict"
	marks "github.com/cplab/cplab/internal/teaching/report"
	"github.com/cplab/cplab/internal/ui/view"
)

func (a *app) checkCommand() *cobra.Command {
	var asJSON, watch bool
	cmd := &cobra.Command{
		Use: "check [ID...]", Short: i18n.T("Check lessons or chapters, or all, in a private lab"),
		Example:           "  cplab check xds/unchanged-version\n  cplab check xds --json\n  cplab check --watch",
		ValidArgsFunction: a.completeSelection(),
		RunE: func(cmd *cobra.Command, args []string) error {
			lessons, err := a.course.Select(args)
			if err != nil {
				return err
			}
			w, err := a.workspace()
			if err != nil {
				return err
			}
			if watch {
				keepHeapSmall(growthInWatch)
				return a.checkOnSave(cmd.Context(), w, lessons, len(args) > 0, asJSON)
			}
			report, err := a.check(cmd.Context(), w, lessons, asJSON)
			if err != nil {
				return err
			}
			return exitFor(report)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, i18n.T("print the report of cplab grade --format json"))
	cmd.Flags().BoolVar(&watch, "watch", false, i18n.T("check a lesson again whenever it is saved"))
	return cmd
}

// check grades lessons, records the progress, and prints the report.
func (a *app) check(ctx context.Context, w *workspace.Workspace, lessons []*course.Lesson, asJSON bool) (verdict.Report, error) {
	attempts, report, err := a.grade(ctx, w, lessons)
	if err != nil {
		return report, err
	}
	if asJSON {
		err = printJSON(a, report)
	} else {
		a.printReport(report)
	}
	for i, attempt := range attempts {
		if err == nil && attempt.Lesson.Exercise() != nil {
			err = w.RecordExercise(attempt.Lesson, attempt.Files, report.Lessons[i].ExerciseChecks())
		}
	}
	return report, err
}

func (a *app) grade(ctx context.Context, w *workspace.Workspace, lessons []*course.Lesson) ([]grade.Attempt, verdict.Report, error) {
	answers, err := w.Answers()
	if err != nil {
		return nil, verdict.Report{}, err
	}
	files, err := w.Exercises(lessons)
	if err != nil {
		return nil, verdict.Report{}, err
	}
	a.nameStrayAnswers(w)
	var attempts []grade.Attempt
	for _, lesson := range lessons {
		attempts = append(attempts, grade.Attempt{Lesson: lesson, Files: files[lesson.ID], Answers: answers[lesson.ID]})
	}
	var stage atomic.Pointer[string]
	stage.Store(new(""))
	defer a.showWork(i18n.T("checking your files"), func() string { return cmp.Or(a.progress(), *stage.Load()) })()
	report, err := grade.Grader{Labs: a.labs(), Progress: func(place string) {
		if len(lessons) == 1 {
			stage.Store(&place)
		}
	}}.Report(ctx, attempts)
	return attempts, report, err
}

func (a *app) printReport(report verdict.Report) {
	for _, lesson := range report.Lessons {
		a.print(view.Verdict(lesson, len(report.Lessons) == 1, a.width()))
	}
	if len(report.Lessons) > 1 {
		fmt.Fprintln(a.Out, marks.Total(report))
	}
}

func exitFor(report verdict.Report) error {
	var checks []verdict.Check
	for _, lesson := range report.Lessons {
		checks = append(checks, lesson.Checks...)
	}
	switch verdict.Overall(checks) {
	case verdict.Error:
		return fault.Environment.Wrap(i18n.Errorf("a check could not run, through no fault of the answer"))
	case verdict.Failed:
		return errReported
	}
	return nil
}

// checkOnSave starts with the lessons that were named, or else with the current one.
func (a *app) checkOnSave(ctx context.Context, w *workspace.Workspace, lessons []*course.Lesson, named, asJSON bool) error {
	saves, due := w.Saves(ctx, lessons), lessons
	if !named {
		current, err := currentLesson(w, lessons)
		if err != nil {
			return err
		}
		due = []*course.Lesson{current}
	}
	warming, stopWarming := context.WithCancel(ctx)
	defer stopWarming()
	go a.labs().Warm(warming, due[0])

	for {
		// A file that is unreadable now may be mended by the next save.
		if _, err := a.check(ctx, w, due, asJSON); ctx.Err() != nil {
			return nil
		} else if err != nil {
			fmt.Fprintln(a.Err, "cplab:", err)
		}
		fmt.Fprintln(a.Err, i18n.T("Waiting for a save. Ctrl-C ends."))
		save, open := <-saves
		if !open {
			return nil
		}
		due = []*course.Lesson{save.Lesson}
	}
}
