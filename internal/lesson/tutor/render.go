package tutor

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cluster/local"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/grade"
	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/model/verdict"
)

// render returns the page that the openLesson is at.
func (t *Tutor) render() page.Page {
	s := t.lesson
	if len(s.spare) > 0 {
		return s.offerPage(t.Labs.Kind)
	}
	here := s.current()
	p := page.Page{
		ID: fmt.Sprint(s.ID, " ", s.at), Kind: here.kind, Lesson: s.ID, Steps: len(s.Steps) + len(s.Questions),
		View: s.Steps[len(s.Steps)-1].View, Chosen: -1, Notice: s.notice, Finished: s.finished, SkipTo: s.skipTo,
	}
	switch {
	case here.kind == page.End:
		t.renderEnd(&p)
	case here.kind == page.Question:
		t.renderQuestion(&p, here.index)
	case here.index < 0:
		opening := s.Chapter.Texts.Local()
		p.Title, p.Body, p.View = opening.Title, opening.Intro, s.Steps[0].View
	default:
		t.renderStep(&p, here.index)
	}
	if t.Demo != nil {
		t.renderDemo(&p)
	}
	return p
}

func (t *Tutor) renderStep(p *page.Page, index int) {
	s := t.lesson
	step, text := &s.Steps[index], s.Texts.Local()
	section := text.Section(course.SectionStep, step.ID)
	p.Step, p.View, p.Title, p.Body = index+1, step.View, section.Headline, section.Body
	switch {
	case step.Exercise:
		if p.Files, p.Hints = t.paths(), s.hints; s.Project {
			p.Title = i18n.T("Stage %d of %d: %s", len(s.stage().Stages()), len(s.Stages()), p.Title)
			p.Views = []string{"program", "log"}
		}
	case t.Labs.Skips(step) && step.Needs == course.NeedsEnvoy:
		p.Title = i18n.T("Skipped: %s", p.Title)
		p.Body += "\n\n" + i18n.T("This step needs a real Envoy, and carries no points. `cplab doctor` says how to get one.")
	case t.Labs.Skips(step):
		p.Title = i18n.T("Skipped: %s", p.Title)
		p.Body += "\n\n" + howToRun(step, s.ID)
	case step.Goal == nil || p.Kind == page.See:
		p.Commands = step.Commands()
	}

	switch p.Kind {
	case page.Read:
		p.Prelude = s.pages[s.at+1].kind == page.See
	case page.Predict:
		p.Lead = s.lead(index)
		ask(p, text.Section(course.SectionPredict, step.ID), step.Predict.Choices)
		p.Title = i18n.T("Predict")
		if guess, guessed := s.guesses[step.ID]; guessed {
			p.Chosen = guess
		}
	case page.Try:
		s.attempt.render(p, step, text)
	case page.See:
		t.describePicture(p, step)
		t.reveal(p, step)
	case page.Verdict:
		p.Checks = s.checks
		if p.Right = s.checks != nil && verdict.Overall(s.checks) == verdict.Passed; p.Right {
			t.describePicture(p, step)
		}
	}
}

var goBlock = regexp.MustCompile("(?ms)^```go\n.*?^```")

// plain is Markdown for a notice, which is drawn as it is.
func plain(markdown string) string {
	return strings.NewReplacer("`", "", "**", "", "\n", " ").Replace(markdown)
}

// lead is the text of a step. If that shows no code, the last that the lesson showed goes
// before it, as long as the lab still runs that code, unless the prediction is about something else.
func (s *openLesson) lead(index int) string {
	body := func(i int) string { return s.Texts.Local().Section(course.SectionStep, s.Steps[i].ID).Body }
	for i := index; i > 0 && s.Steps[i].Fresh == "" && !strings.Contains(body(index), "```"); i-- {
		if code := goBlock.FindAllString(body(i-1), -1); code != nil && !s.Steps[index].Predict.NoCode {
			return i18n.T("From step %d:", i) + "\n\n" + strings.Join(code, "\n\n") + "\n\n" + body(index)
		}
	}
	return body(index)
}

func (t *Tutor) describePicture(p *page.Page, step *course.Step) {
	if s := t.lesson; s.reached != nil {
		see := s.Fill(s.Texts.Local().Section(course.SectionSee, step.ID), s.reached)
		p.Headline, p.Caption = see.Headline, see.Body
	}
}

// reveal sets the learner's guess beside what the run did.
func (t *Tutor) reveal(p *page.Page, step *course.Step) {
	s := t.lesson
	guess, guessed := s.guesses[step.ID]
	if step.Predict == nil || s.reached == nil {
		return
	}
	observed, _ := s.Observed(step, s.reached)
	choices := s.Texts.Local().Section(course.SectionPredict, step.ID).Choices
	if !guessed {
		p.Result = i18n.T("What happened: %s", choices[observed].Text)
		return
	}
	predicted := step.Predict.Choices[guess]
	if p.Right = predicted == observed; p.Right {
		p.Result = i18n.T("As you predicted: %s", choices[observed].Text)
	} else {
		p.Result = i18n.T("You predicted: %s. What happened: %s", choices[predicted].Text, choices[observed].Text)
	}
}

func ask(p *page.Page, section course.Section, choices []string) {
	p.Ask, p.Body = section.Headline, section.Body
	for _, id := range choices {
		p.Choices = append(p.Choices, section.Choices[id].Text)
	}
}

// QuestionPage is a question by itself, unanswered.
func QuestionPage(lesson *course.Lesson, question course.Question) page.Page {
	p := page.Page{Kind: page.Question, Chosen: -1}
	ask(&p, lesson.Texts.Local().Section(course.SectionQuestion, question.ID), question.Choices)
	return p
}

func (t *Tutor) renderQuestion(p *page.Page, index int) {
	s := t.lesson
	question := s.Questions[index]
	section := s.Texts.Local().Section(course.SectionQuestion, question.ID)
	p.Step, p.Title = len(s.Steps)+index+1, i18n.T("Question %d of %d", index+1, len(s.Questions))
	ask(p, section, question.Choices)

	answers, err := t.Workspace.Answers()
	if err != nil {
		p.Notice = err.Error()
		return
	}
	if chosen, err := s.Recorded(question, question.AnswerIn(answers[s.ID])); err == nil {
		p.Chosen, p.Right = chosen, s.Sealed() || question.Choices[chosen] == s.Answers[question.ID]
		p.Unjudged = s.Sealed()
		p.Result = Feedback(s.Lesson, question, chosen)
	}
}

// Feedback says whether a choice is right, and why.
func Feedback(lesson *course.Lesson, question course.Question, chosen int) string {
	if lesson.Sealed() {
		return i18n.T("Recorded. It is marked when you hand it in.")
	}
	id := question.Choices[chosen]
	reason := lesson.Texts.Local().Section(course.SectionQuestion, question.ID).Choices[id].Feedback
	if id == lesson.Answers[question.ID] {
		return i18n.T("Right. %s", reason)
	}
	return i18n.T("Not quite. %s", reason)
}

func (t *Tutor) renderEnd(p *page.Page) {
	s := t.lesson
	progress, _ := t.Workspace.Progress()
	if p.Right = t.passed(); p.Right {
		p.Title, p.Body = i18n.T("Lesson passed"), s.Texts.Local().Section(course.SectionRecap, "").Body
		if s.Sealed() {
			p.Title, p.Body = i18n.T("Ready to hand in"), p.Body+"\n\n"+i18n.T("Next: %s", "`cplab submit --student ID`")
		}
		p.Caption = strings.TrimSpace(firstTries(s.Lesson, progress[s.ID]) + "\n\n" + t.wayOn())
		if s.finished {
			p.Notice = i18n.T("That was the last lesson. For a lab of your own, run: cplab up")
		}
		return
	}
	p.Title = i18n.T("Not passed yet")
	var remaining []string
	if files, _ := t.Workspace.Files(s.Lesson); s.Exercise() != nil && progress[s.ID].Passing != files.Digest() {
		remaining = append(remaining, i18n.T("the exercise, in `%s`", strings.Join(t.paths(), "`, `")))
		if stage := progress[s.ID].Stage; stage != "" {
			remaining[0] = i18n.T("%s, from the stage `%s` on", remaining[0], stage)
		}
	}
	answers, _ := t.Workspace.Answers()
	for i, question := range s.Questions {
		if grade.Question(s.Lesson, question, question.AnswerIn(answers[s.ID])).Status == verdict.Failed {
			remaining = append(remaining, i18n.T("question %d", i+1))
		}
	}
	p.Body = i18n.T("Still to do:") + "\n\n- " + strings.Join(remaining, "\n- ") + "\n\n" + i18n.T("Go back to finish, or go on and return to it later.")
	p.Caption = t.wayOn()
}

// paths lists the files to edit as the learner's shell would name them.
func (t *Tutor) paths() []string {
	paths := slices.Clone(t.lesson.Paths())
	cwd, _ := os.Getwd()
	for i, name := range paths {
		paths[i] = t.Workspace.Path(name)
		if relative, err := filepath.Rel(cwd, paths[i]); err == nil && len(relative) < len(paths[i]) {
			paths[i] = relative
		}
	}
	return paths
}

// howToRun says how to get what a skipped step needs.
func howToRun(step *course.Step, lesson string) string {
	if step.Needs == course.NeedsLocal {
		return i18n.T("This step needs Kubernetes' own controllers, and carries no points. To run it: `cplab --cluster local learn %s`", lesson) + "\n\n" + local.HowToGet()
	}
	return i18n.T("This step needs a kind cluster, and carries no points. To run it: `cplab --cluster kind learn %s`", lesson)
}
