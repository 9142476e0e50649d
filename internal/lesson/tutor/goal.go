package tutor

import (
	"context"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/model/page"
)

// attempt is how far the learner has got with the goal on screen.
type attempt struct {
	hinted, shown, reached bool
	stop                   func() // ends the watch for it
}

// beginGoal hands the lab to the learner, just before a step's commands.
func (t *Tutor) beginGoal(ctx context.Context, index int) (err error) {
	s, current := t.lesson, &attempt{}
	if err := t.rememberStep(s.Steps[index].ID); err != nil {
		return err
	}
	t.show(i18n.T("running the lab"))
	current.stop, err = s.story.Prepare(ctx, index, func() {
		t.enqueue(func(context.Context) error { current.reached = true; return nil }, false)
	})
	s.attempt = current
	return err
}

func (s *openLesson) endGoal() {
	if s != nil && s.attempt != nil {
		s.attempt.stop()
		s.attempt = nil
	}
}

// showMe reveals the commands of a goal that is not reached, and reports whether that was news.
func (a *attempt) showMe() bool {
	if a == nil || a.shown || a.reached {
		return false
	}
	a.shown = true
	return true
}

func (a *attempt) hint() { a.hinted, a.shown = true, false }

// render puts a step's goal on a page. A nil attempt is one that has not begun.
func (a *attempt) render(p *page.Page, step *course.Step, text *course.Text) {
	words := text.Goal(step.ID)
	p.Goal = &page.Goal{Text: words.Headline, Body: words.Body}
	if a == nil {
		return
	}
	if p.Goal.Reached = a.reached; a.hinted {
		p.Goal.Hint = words.Hint
	}
	if a.shown || a.reached {
		p.Goal.Route = step.Commands()
	}
}
