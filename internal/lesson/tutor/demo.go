package tutor

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/model/page"
)

// Demo makes a Tutor an instructor's. Its workspace is a scratch one, and after
// showing the exercise broken it shows the reference's fix.
type Demo struct {
	// Step is where the first lesson opens, as FindStep returns it.
	Step int
	// Fixtures is a folder for copies of the lesson's fixtures, to edit and to name at the prompt.
	Fixtures string
}

// FindStep returns the place of a lesson's step, given its id or its number from 1.
func FindStep(lesson *course.Lesson, name string) (int, error) {
	var ids []string
	for i, step := range lesson.Steps {
		if name == step.ID || name == strconv.Itoa(i+1) {
			return i, nil
		}
		ids = append(ids, step.ID)
	}
	return 0, fault.Unknown(i18n.T("step"), name, ids)
}

// restoreScratch undoes every edit, which returns a demo to its script.
func (t *Tutor) restoreScratch() error {
	s := t.lesson
	if _, err := t.Workspace.Reset(s.Lesson); err != nil {
		return err
	}
	s.checked = s.Starter.Digest()
	if err := os.RemoveAll(t.Demo.Fixtures); err != nil {
		return err
	}
	if err := os.Mkdir(t.Demo.Fixtures, 0o700); err != nil {
		return err
	}
	for name, content := range s.Fixtures {
		if err := os.WriteFile(filepath.Join(t.Demo.Fixtures, name), content, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// nextInDemo reveals an answer before it leaves a question, and takes lessons in order.
func (t *Tutor) nextInDemo(ctx context.Context) error {
	s := t.lesson
	switch here := s.current(); {
	case here.kind == page.Question && !t.render().Right && s.Answers[s.Questions[here.index].ID] != "":
		question := s.Questions[here.index].ID
		return t.Workspace.Answer(s.ID, question, s.Answers[question])
	case here.kind != page.End:
		return t.goTo(ctx, s.at+1, false)
	}
	lessons := t.Course.Lessons()
	if following := lessons[slices.Index(lessons, s.Lesson)+1:]; len(following) > 0 {
		return t.open(ctx, following[0].ID)
	}
	s.finished = true
	return nil
}

// renderDemo adapts a learner's page for a class.
func (t *Tutor) renderDemo(p *page.Page) {
	s := t.lesson
	here := s.current()
	switch {
	case here.kind == page.End:
		p.Title, p.Body, p.Right = s.Texts.Local().Title, s.Texts.Local().Section(course.SectionRecap, "").Body, true
		p.Caption = ""
	case here.kind == page.Read && here.fixed:
		p.Title, p.Body, p.Files = i18n.T("The fix"), "```diff\n"+fixOf(s.stage().Lesson)+"```", nil
	case here.fixed:
		p.Files = nil
	case here.kind == page.Task:
		p.Body, p.Files = p.Body+"\n\n"+i18n.T("Next: the check, on the code as it is."), nil
		p.Scratch = t.paths()
	case here.kind == page.Verdict:
		p.Scratch, p.Files = p.Files, nil
	case here.kind != page.Question && here.index >= 0:
		p.Scratch = t.stepFiles(&s.Steps[here.index])
	}
	p.Notes = t.notes(*p)
}

// stepFiles lists the scratch copies of the files that a step names, and of the exercise.
func (t *Tutor) stepFiles(step *course.Step) []string {
	var files []string
	for _, word := range strings.Fields(strings.Join(step.Commands(), " ")) {
		if name := filepath.Join(t.Demo.Fixtures, word); t.lesson.Fixtures[word] != nil && !slices.Contains(files, name) {
			files = append(files, name)
		}
	}
	return append(files, t.paths()...)
}

// scaffolding is what a slide can do without: comments, and what comes before the code.
var scaffolding = regexp.MustCompile(`(?m)^[ \t]*(//|#).*\n|^package .*\n|^import (\([^)]*\)|".*")\n`)

// fixOf is the difference between the starter, or a project's stage before, and the reference.
func fixOf(lesson *course.Lesson) string {
	code := func(file []byte) string { return scaffolding.ReplaceAllString(string(file), "") }
	before := lesson.Starter
	if stages := lesson.StageIDs(); len(stages) > 1 {
		before = lesson.Through(stages[len(stages)-2]).Reference
	}
	var diff strings.Builder
	for _, name := range lesson.Reference.Names() {
		for line := range strings.Lines(udiff.Unified(name, name, code(before[name]), code(lesson.Reference[name]))) {
			switch {
			case strings.HasPrefix(line, "+++ "):
				diff.WriteString(" " + line[len("+++ "):])
			case strings.HasPrefix(line, "@@"):
				diff.WriteString(" ...\n")
			case !strings.HasPrefix(line, "--- "):
				diff.WriteString(line)
			}
		}
	}
	return diff.String()
}

// notes tell the speaker what this page is about, and what the next will show.
func (t *Tutor) notes(p page.Page) string {
	s := t.lesson
	here, text := s.current(), s.Texts.Local()
	var notes []string
	switch {
	case here.kind == page.Question:
		question := s.Questions[here.index]
		notes = append(notes, "**"+p.Ask+"**")
		for i := range question.Choices {
			notes = append(notes, fmt.Sprintf("%s) %s", course.Letter(i), Feedback(s.Lesson, question, i)))
		}
	case here.kind == page.End || here.index < 0:
		notes = append(notes, p.Body)
	default:
		step := &s.Steps[here.index]
		section, see := text.Section(course.SectionStep, step.ID), text.Section(course.SectionSee, step.ID)
		notes = append(notes, "**"+section.Headline+"**", section.Body)
		if step.Goal != nil && here.kind != page.See {
			notes = append(notes, i18n.T("One way to do it:")+"\n\n- `"+strings.Join(step.Commands(), "`\n- `")+"`")
		}
		if p.Caption != "" {
			notes = append(notes, p.Caption)
		} else if len(step.Run) > 0 {
			notes = append(notes, i18n.T("**It will show:** %s", script.Unfilled(see.Headline+"\n\n"+see.Body)))
		}
	}
	if len(p.Scratch) > 0 {
		notes = append(notes, i18n.T("Scratch copies:")+"\n\n- `"+strings.Join(p.Scratch, "`\n- `")+"`")
	}
	return strings.Join(notes, "\n\n")
}
