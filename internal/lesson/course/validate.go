package course

import (
	"errors"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
)

// validate checks the script's structure, and that each text that is present has
// exactly the sections that the script calls for.
func (l *Lesson) validate() error {
	if len(l.Steps) == 0 {
		return l.Errorf(0, "a lesson needs steps")
	}
	problems := []error{l.validateStandard(), l.validateProject()}
	for i := range l.Steps {
		step := &l.Steps[i]
		if step.View == "" && i > 0 {
			step.View = l.Steps[i-1].View
		}
		problems = append(problems, l.validateStep(step, i), l.validateVariables(step), step.validateGoal(l.Texts, l.Errorf))
	}
	if (l.Exercise() == nil) != (len(l.Editable) == 0) {
		problems = append(problems, l.Errorf(0, "files and a step with exercise: true go together"))
	}
	for _, question := range l.Questions {
		if !l.Sealed() && !slices.Contains(question.Choices, l.Answers[question.ID]) {
			problems = append(problems, l.Errorf(0, "%s/%s must give one of the choices of question %s", l.SolutionDir(), answersFile, question.ID))
		}
	}
	for _, language := range i18n.Languages {
		if text := l.Texts[language]; text != nil {
			problems = append(problems, l.validateText(text))
		}
	}
	return errors.Join(problems...)
}

func (l *Lesson) validateStep(step *Step, index int) error {
	switch {
	case step.ID == "" || slices.ContainsFunc(l.Steps[:index], func(s Step) bool { return s.ID == step.ID }):
		return l.Errorf(0, "step %d needs an id of its own", index+1)
	case step.Exercise && (index != len(l.Steps)-1 && (!l.Project || !l.Steps[index+1].Exercise) || step.Predict != nil || len(step.Checks()) == 0):
		return l.Errorf(0, "step %s: the exercise comes last, has no prediction, and has a check", step.ID)
	case !slices.Contains([]string{"", CodeStarter, CodeReference}, step.Fresh):
		return l.Errorf(0, "step %s: fresh must be %s or %s", step.ID, CodeStarter, CodeReference)
	case step.Fresh == CodeReference && l.Pack != nil:
		return l.Errorf(0, "step %s: a pack cannot use fresh: %s, since students do not get the reference", step.ID, CodeReference)
	case step.Needs != "" && (!slices.Contains(needs, step.Needs) || step.Exercise || len(step.Run) == 0):
		return l.Errorf(0, "step %s: needs can only be %s, on a step of the story that runs something", step.ID, strings.Join(needs, " or "))
	case step.Predict != nil && len(step.Run) == 0:
		return l.Errorf(0, "step %s: a prediction needs something to run", step.ID)
	}
	for _, action := range step.outline() {
		if action.Check != "" && !step.Exercise {
			return l.Errorf(action.Line, "only the exercise has checks")
		}
		if action.Hint != "" && !l.Sealed() && l.Texts[i18n.English].Section(SectionHint, action.Hint).Line == 0 {
			return l.Errorf(action.Line, "the text has no hint %s", action.Hint)
		}
	}
	return nil
}

// wantedSection is a section that the script calls for.
type wantedSection struct {
	kind, id string
	choices  []string
}

func (l *Lesson) wantedSections() []wantedSection {
	wanted := []wantedSection{{kind: SectionRecap}}
	for i := range l.Steps {
		step := &l.Steps[i]
		wanted = append(wanted, wantedSection{kind: SectionStep, id: step.ID})
		if len(step.Run) > 0 {
			wanted = append(wanted, wantedSection{kind: SectionSee, id: step.ID})
		}
		if step.Goal != nil {
			wanted = append(wanted, wantedSection{kind: SectionGoal, id: step.ID})
		}
		if step.Predict != nil {
			wanted = append(wanted, wantedSection{SectionPredict, step.ID, step.Predict.Choices})
		}
		for _, check := range step.Checks() {
			wanted = append(wanted, wantedSection{kind: SectionCheck, id: check})
		}
	}
	for _, question := range l.Questions {
		wanted = append(wanted, wantedSection{SectionQuestion, question.ID, question.Choices})
	}
	for _, hint := range l.Texts[i18n.English].Hints() {
		wanted = append(wanted, wantedSection{kind: SectionHint, id: hint.ID})
	}
	return wanted
}

func (l *Lesson) validateText(text *Text) error {
	var problems []error
	wanted := l.wantedSections()
	for _, w := range wanted {
		section := text.Section(w.kind, w.id)
		headless := w.kind == SectionHint || w.kind == SectionRecap
		switch {
		case section.Line == 0 && w.kind == SectionRecap && l.Sealed():
		case section.Line == 0:
			problems = append(problems, textfile.Errorf(text.Path, 0, "there is no section ## %s %s", w.kind, w.id))
		case headless && section.Body == "" || !headless && section.Headline == "":
			problems = append(problems, textfile.Errorf(text.Path, section.Line, "the section is empty"))
		case len(section.Choices) != len(w.choices) || slices.ContainsFunc(w.choices, func(id string) bool { return section.Choices[id].Text == "" }):
			problems = append(problems, textfile.Errorf(text.Path, section.Line, "the section needs a line \"- ID: TEXT\" for each of %v, and no other", w.choices))
		}
	}
	for _, section := range text.Sections {
		if !slices.ContainsFunc(wanted, func(w wantedSection) bool { return w.kind == section.Kind && w.id == section.ID }) {
			problems = append(problems, textfile.Errorf(text.Path, section.Line, "the script has no use for ## %s %s", section.Kind, section.ID))
		}
	}
	return errors.Join(problems...)
}
