package course

import (
	"bytes"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/textfile"
)

// SectionGoal says what to bring about. The quotation that ends it is its hint.
const SectionGoal = "goal"

// Goal asks the learner to type a step's commands themselves. The step's Run is then
// what "show me" does.
type Goal struct {
	// Reached is an expression that is true once they have succeeded, by whatever route.
	Reached string `yaml:"reached"`
	// Other is a second route, which only the self-test takes.
	Other []Action `yaml:"other"`
}

// GoalText is the words of a goal.
type GoalText struct{ Headline, Body, Hint string }

var quoteMark = regexp.MustCompile(`(?m)^> ?`)

// Goal returns the words of a step's goal.
func (t *Text) Goal(id string) GoalText {
	section := t.Section(SectionGoal, id)
	body, hint, _ := strings.Cut("\n"+section.Body, "\n>")
	return GoalText{section.Headline, strings.TrimSpace(body), strings.TrimSpace(quoteMark.ReplaceAllString(hint, ""))}
}

// OtherRoute is the step as the self-test takes it a second time.
func (s *Step) OtherRoute() *Step { return &Step{ID: s.ID, Needs: s.Needs, Run: s.Goal.Other} }

// validateGoal checks a step's goal, if it has one. errorf places an error in its script.
func (s *Step) validateGoal(texts Texts, errorf func(int, string, ...any) error) error {
	if s.Goal == nil {
		return nil
	}
	other := s.OtherRoute().Commands()
	switch {
	case s.Exercise || len(s.Commands()) == 0:
		return errorf(0, "step %s: a goal belongs to a step of the story that runs commands", s.ID)
	case s.Goal.Reached == "" || len(other) == 0 || slices.Equal(other, s.Commands()):
		return errorf(s.Run[0].Line, "step %s: a goal needs reached, and under other some commands that differ from the step's", s.ID)
	}
	var problems []error
	for _, text := range texts {
		if goal := text.Goal(s.ID); goal.Headline == "" || goal.Hint == "" {
			problems = append(problems, textfile.Errorf(text.Path, text.Section(SectionGoal, s.ID).Line,
				"step %s needs a section ## goal %[1]s: GOAL that ends with its hint, as: > HINT", s.ID))
		}
	}
	return errors.Join(problems...)
}

// FreeLab is the chapter's things to try, as the steps of a lesson that is never taken in order.
func (c *Chapter) FreeLab() (*Lesson, error) {
	lab := &Lesson{ID: c.ID, Chapter: c, Parts: c.Parts, Steps: c.Try, Texts: c.Texts}
	var problems []error
	for i := range c.Try {
		if step := &c.Try[i]; step.Goal == nil {
			problems = append(problems, lab.Errorf(0, "step %s: a thing to try needs a goal", step.ID))
		} else {
			problems = append(problems, step.validateGoal(c.Texts, lab.Errorf))
		}
	}
	return lab, errors.Join(problems...)
}

// FreeFixtures is the files of the chapter's free lab: its own, and each lesson's as LESSON/NAME.
func (c *Chapter) FreeFixtures() Files {
	files := c.Fixtures.With(nil)
	for _, lesson := range c.Lessons {
		for name, content := range lesson.Fixtures {
			if !bytes.Equal(content, c.Fixtures[name]) {
				files[path.Join(path.Base(lesson.ID), name)] = content
			}
		}
	}
	return files
}

// CommandsOf lists the commands that steps show.
func CommandsOf(steps []Step) (commands []string) {
	for i := range steps {
		if !steps[i].Exercise {
			commands = append(commands, steps[i].Commands()...)
		}
	}
	return commands
}

// Extra reports whether the lesson lies off the core path. No homework does.
func (l *Lesson) Extra() bool { return !l.Core && !l.IsHomework() }
