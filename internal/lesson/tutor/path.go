package tutor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/workspace"
	"github.com/cplab/cplab/internal/model/page"
)

// NextOnPath returns the first of lessons that is unfinished and not extra, or failing that
// the first that is unfinished, or nil.
func NextOnPath(w *workspace.Workspace, lessons []*course.Lesson) (*course.Lesson, error) {
	next, err := w.Unfinished(slices.DeleteFunc(slices.Clone(lessons), (*course.Lesson).Extra))
	if next != nil || err != nil {
		return next, err
	}
	return w.Unfinished(lessons)
}

// following lists the course from after the open lesson, and round again to it.
func (t *Tutor) following() []*course.Lesson {
	lessons := t.Course.Lessons()
	here := slices.Index(lessons, t.lesson.Lesson)
	return slices.Concat(lessons[here+1:], lessons[:here+1])
}

// nextLesson is where going on leads. It is the open lesson only if no other is left.
func (t *Tutor) nextLesson() (*course.Lesson, error) {
	following := t.following()
	next, err := NextOnPath(t.Workspace, following[:len(following)-1])
	if next != nil || err != nil {
		return next, err
	}
	return t.Workspace.Unfinished(following[len(following)-1:])
}

// wayOn names the next lesson, and the extra ones that going there passes by.
func (t *Tutor) wayOn() string {
	next, _ := t.nextLesson()
	if next == nil || next == t.lesson.Lesson {
		return ""
	}
	title := next.Texts.Local().Title
	if next.Extra() {
		return i18n.T("**Next, an extra lesson:** `%s`, %s", next.ID, title)
	}
	way := i18n.T("**Next:** `%s`, %s", next.ID, title)
	var extras []string
	for _, lesson := range t.following() {
		if !lesson.Extra() {
			break
		}
		extras = append(extras, lesson.ID)
	}
	if len(extras) > 0 {
		way += "\n\n" + i18n.T("Extra, in the lesson list: `%s`", strings.Join(extras, "` `"))
	}
	return way
}

// Answer records a choice, and remembers it if it is the first for its question.
func Answer(w *workspace.Workspace, lesson *course.Lesson, question course.Question, chosen int) error {
	answers, err := w.Answers()
	if err != nil {
		return err
	}
	if err := w.Answer(lesson.ID, question.ID, question.Choices[chosen]); err != nil || lesson.Sealed() {
		return err
	}
	if earlier, err := lesson.Recorded(question, question.AnswerIn(answers[lesson.ID])); err == nil {
		chosen = earlier // they wrote it in answers.yaml
	}
	return w.UpdateProgress(lesson, func(p *workspace.Progress) {
		if p.FirstAnswers == nil {
			p.FirstAnswers = map[string]string{}
		}
		p.FirstAnswers[question.ID] = cmp.Or(p.FirstAnswers[question.ID], question.Choices[chosen])
	})
}

// firstTries says of each question whether its first answer was right, where that is known.
func firstTries(lesson *course.Lesson, progress workspace.Progress) string {
	var tries []string
	for i, question := range lesson.Questions {
		switch first := progress.FirstAnswers[question.ID]; {
		case first == "" || lesson.Sealed():
		case first == lesson.Answers[question.ID]:
			tries = append(tries, i18n.T("Question %d: right first time.", i+1))
		default:
			tries = append(tries, i18n.T("Question %d: wrong at first.", i+1))
		}
	}
	return strings.Join(tries, " ")
}

// Entry is a lesson's line in the list. An empty status is workspace.New.
func Entry(lesson *course.Lesson, status workspace.Status, progress workspace.Progress) page.Entry {
	entry := page.Entry{
		ID: lesson.ID, Title: lesson.Texts.Local().Title, Chapter: lesson.Chapter.ID,
		Status: string(cmp.Or(status, workspace.New)), Minutes: lesson.Minutes, Extra: lesson.Extra(),
		Homework: lesson.IsHomework(), Marks: lesson.Worth(),
	}
	if opening := lesson.Chapter.Texts.Local(); opening != nil {
		entry.Chapter = opening.Title
	}
	for _, question := range lesson.Questions {
		if first := progress.FirstAnswers[question.ID]; first != "" && !lesson.Sealed() {
			if entry.Answered++; first == lesson.Answers[question.ID] {
				entry.RightFirstTime++
			}
		}
	}
	return entry
}
