package tutor

import (
	"context"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/grade"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/model/verdict"
)

// saved checks the learner's files again. During the story it does so in a private
// lab, so that the page that they are reading stays true.
func (t *Tutor) saved(ctx context.Context) error {
	s := t.lesson
	if s == nil || s.Exercise() == nil {
		return nil
	}
	if files, _ := t.Workspace.Files(s.Lesson); files.Digest() == s.checked {
		return nil
	}
	if s.notice = ""; s.at >= s.find(page.Task) || t.Demo != nil {
		return t.goTo(ctx, s.verdictPage(), false)
	}
	t.show(i18n.T("checking your files"))
	private := session.New("")
	defer private.Clear()
	embedded := t.Labs
	embedded.Kind, embedded.Local = nil, false // the story has the chapter's kind cluster, and a local one is slow to start
	checks, _, err := t.grade(ctx, private, embedded)
	if problem, found := verdict.FirstProblem(checks); found {
		headline, _, _ := strings.Cut(problem.Message, "\n")
		s.notice = i18n.T("Saved. The exercise does not pass yet: %s", plain(headline))
	} else if checks != nil {
		s.notice = i18n.T("Saved. The exercise passes.")
	}
	return err
}

func (t *Tutor) check(ctx context.Context) (err error) {
	s := t.lesson
	s.checks = nil
	t.show(i18n.T("checking your files"))
	s.story.Abandon()
	if s.checks, s.reached, err = t.grade(ctx, t.Session, t.Labs); s.reached == nil {
		t.Session.Clear() // it holds the lab of some earlier code
	}
	return err
}

// grade returns no checks if a later action interrupts it.
func (t *Tutor) grade(ctx context.Context, slot *session.Session, labs script.Labs) ([]verdict.Check, *state.State, error) {
	ctx, interrupt := context.WithCancel(ctx)
	defer interrupt()
	t.update(func() { t.interrupt = interrupt })
	defer t.update(func() { t.interrupt = nil })

	files, err := t.Workspace.Files(t.lesson.Lesson)
	if err != nil {
		return nil, nil, err
	}
	digest := files.Digest()
	stage, fixed := t.lesson.stage(), t.lesson.current().fixed
	if fixed {
		files = stage.Reference
	}
	checks, at, err := grade.Grader{Labs: labs, Progress: t.show, LastStageOnly: fixed}.Exercise(ctx, slot, stage, files)
	if err != nil {
		t.lesson.checked = ""
		return nil, nil, nil
	}
	t.lesson.checked = digest
	return checks, at, t.Workspace.RecordExercise(t.lesson.Lesson, files, checks)
}
