// Package marking marks a class: many submissions, side by side, none of which can
// stop the others.
package marking

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/grade"
	"github.com/cplab/cplab/internal/model/verdict"
	"github.com/cplab/cplab/internal/teaching/submission"
)

// Grader runs an attempt's exercise, as grade.Grader does.
type Grader interface {
	Run(context.Context, grade.Attempt) ([]verdict.Check, error)
}

// Batch marks submissions against the same lessons.
type Batch struct {
	Grader  Grader
	Lessons []*course.Lesson
	Seeds   Seeds
	// Released is whether students may now see the hidden checks.
	Released bool
	// Known is the id of every lesson that a student may have answered.
	Known []string
	// Jobs is how many exercises run at once. It is at least 1.
	Jobs int
	// Journal keeps each exercise's verdict as it is reached. It may be nil.
	Journal *Journal
	// Marked is called after each lesson of each submission, one call at a time.
	Marked func(done, total int)
	// Warn is told of each lesson that cannot be marked with the secret seed.
	Warn func(message string)
}

// Mark returns a report on each of uploads, in order. It fails only if ctx ends or a
// lesson is malformed.
func (b Batch) Mark(ctx context.Context, uploads []submission.Upload) ([]verdict.Report, error) {
	trials, seed := make([]trial, len(b.Lessons)), int64(0)
	for i, lesson := range b.Lessons {
		var err error
		if trials[i], err = b.plan(ctx, lesson); err != nil {
			return nil, err
		}
		if trials[i].both {
			seed = b.Seeds.Secret
		}
	}

	var mu sync.Mutex
	done := 0
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(b.Jobs)
	reports := make([]verdict.Report, len(uploads))
	// Go blocks at the limit, so only the submissions being marked are in memory.
	for i := 0; i < len(uploads) && ctx.Err() == nil; i++ {
		work, unreadable := uploads[i].Open(b.Lessons)
		reports[i] = b.heading(uploads[i], work, unreadable)
		for j, lesson := range b.Lessons {
			group.Go(func() (err error) {
				if unreadable != nil {
					reports[i].Lessons[j] = grade.Unreadable(lesson, unreadable)
				} else if reports[i].Lessons[j], err = b.lesson(ctx, lesson, trials[j], work); err != nil {
					return err
				}
				mu.Lock()
				defer mu.Unlock()
				done++
				b.Marked(done, len(uploads)*len(b.Lessons))
				return nil
			})
		}
	}
	interrupted := context.Cause(ctx)
	if err := cmp.Or(group.Wait(), interrupted); err != nil {
		return nil, err
	}
	noteNamesakes(reports)
	for i := range reports {
		reports[i].Seed = seed
		reports[i].AddUp()
		clean(&reports[i])
	}
	return reports, nil
}

// heading is a report that still lacks its verdicts. work may be nil.
func (b Batch) heading(upload submission.Upload, work *submission.Submission, unreadable error) verdict.Report {
	report := verdict.Report{
		Workspace: upload.Path, Uploader: upload.Uploader, InDownload: upload.InDownload,
		Notes: upload.Notes, Lessons: make([]verdict.Lesson, len(b.Lessons)),
	}
	if work != nil {
		report.Student, report.Name = work.Student, work.Name
	}
	if unreadable != nil {
		report.Unreadable = unreadable.Error()
		return report
	}
	if work.AnswersErr != nil && len(work.Answers) > 0 {
		report.Notes = append(report.Notes, work.AnswersErr.Error())
	} else if work.AnswersErr != nil {
		report.Notes = append(report.Notes, i18n.T("no answer to a question could be read: %v", work.AnswersErr))
	}
	report.Notes = append(report.Notes, work.Strays(b.Lessons, b.Known)...)
	if work.Assignment != "" && !slices.ContainsFunc(b.Lessons, func(l *course.Lesson) bool { return l.Terms.Assigned }) {
		report.Notes = append(report.Notes, i18n.T("it was done for the assignment %q, and is marked without one", work.Assignment))
	}
	for _, lesson := range b.Lessons {
		if version, ok := work.Lessons[lesson.ID]; ok && version != lesson.Version() {
			report.Notes = append(report.Notes, i18n.T("%s was done against another version of the lesson (cplab %s)", lesson.ID, work.Cplab))
		} else if !ok && len(work.Lessons) > 0 {
			report.Notes = append(report.Notes, i18n.T("%s was not handed in", lesson.ID))
		}
	}
	return report
}

func (b Batch) lesson(ctx context.Context, lesson *course.Lesson, t trial, work *submission.Submission) (verdict.Lesson, error) {
	attempt := grade.Attempt{Lesson: lesson, Files: work.Files[lesson.ID], Answers: work.Answers[lesson.ID]}
	began := time.Now()
	checks, preview, err := b.try(ctx, t, attempt.Files)
	if err != nil {
		return verdict.Lesson{}, fmt.Errorf("%s: %w", lesson.ID, err)
	}
	result := grade.Score(attempt, checks)
	result.Preview, result.Withheld, result.Elapsed = preview, b.withholds(lesson), time.Since(began)
	return result, nil
}

func (b Batch) withholds(lesson *course.Lesson) bool {
	return !b.Released && len(lesson.Terms.Hidden) > 0
}

func noteNamesakes(reports []verdict.Report) {
	count := map[string]int{}
	for _, report := range reports {
		count[report.Student]++
	}
	for i, report := range reports {
		if n := count[report.Student]; report.Student != "" && n > 1 {
			reports[i].Notes = append(report.Notes, i18n.T("%d submissions have this student id", n))
		}
	}
}
