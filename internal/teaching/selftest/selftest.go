// Package selftest proves that a lesson teaches and grades what it says it does.
package selftest

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/grade"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/model/verdict"
	"github.com/cplab/cplab/internal/ui/view"
)

// doesNothing is the wrong answer that every exercise must have: it satisfies any
// "never", so it shows that there is a check of progress too.
const doesNothing = "nothing"

// Variant is one answer to an exercise, and the verdict that it must get.
type Variant struct {
	Name  string
	Files course.Files
	// Fails is the check that it must fail first, or "" if it must pass.
	Fails string
}

// manifest is testdata/variants.yaml. Each name is a folder beside it, whose
// files replace the reference's.
type manifest struct {
	Starter string            `yaml:"starter"`
	Right   []string          `yaml:"right"`
	Wrong   map[string]string `yaml:"wrong"`
	// Whole lists those of a project's answers that share no file with the reference.
	Whole []string `yaml:"whole"`
	// Stages gives, for each stage whose reference is not yet the finished program, the check that it fails first.
	Stages map[string]string `yaml:"stages"`
}

// Variants returns a lesson's starter, its reference, and its other known answers.
func Variants(tree fs.FS, lesson *course.Lesson) ([]Variant, error) {
	if lesson.Exercise() == nil {
		return nil, nil
	}
	dir := path.Join(lesson.SolutionDir(), "testdata")
	name := path.Join(dir, "variants.yaml")
	data, err := fs.ReadFile(tree, name)
	if err != nil {
		return nil, err
	}
	var m manifest
	if err := textfile.DecodeYAML(name, data, &m); err != nil {
		return nil, err
	}
	if m.Starter == "" || len(m.Right) == 0 || len(m.Wrong) < 2 || m.Wrong[doesNothing] == "" {
		return nil, textfile.Errorf(name, 0, "it needs the check that the starter fails, a right answer, and two wrong ones, one of them named %s", doesNothing)
	}

	variants := []Variant{{"starter", lesson.Starter, m.Starter}, {"reference", lesson.Reference, ""}}
	for _, folder := range slices.Concat(m.Right, slices.Sorted(maps.Keys(m.Wrong))) {
		overlay, err := course.ReadFiles(tree, path.Join(dir, folder))
		if err != nil {
			return nil, err
		}
		files := lesson.Reference.With(overlay)
		if slices.Contains(m.Whole, folder) {
			files = lesson.Starter.With(overlay)
		}
		if files.Equal(lesson.Reference) || files.Equal(lesson.Starter) {
			return nil, textfile.Errorf(name, 0, "%s must differ from the reference and from the starter", folder)
		}
		variants = append(variants, Variant{folder, files, m.Wrong[folder]})
	}
	stages := lesson.StageIDs()
	for i, stage := range stages {
		files := lesson.Through(stage).Reference
		if files.Equal(lesson.Reference) {
			continue
		}
		if slices.Index(stages, lesson.StageOf(m.Stages[stage])) <= i {
			return nil, textfile.Errorf(name, 0, "stages must give the check of a later stage that the reference of %s fails first", stage)
		}
		variants = append(variants, Variant{"stage-" + stage, files, m.Stages[stage]})
	}
	return variants, nil
}

// Judge grades a variant, and fails unless it gets its verdict, with a message that is complete.
func Judge(ctx context.Context, labs script.Labs, s *script.Script, variant Variant) error {
	slot := session.New("")
	defer slot.Clear()
	checks, outcome, err := grade.Grader{Labs: labs}.Judge(ctx, slot, s, variant.Files)
	if err != nil {
		return err
	}
	problem, _ := verdict.FirstProblem(checks)
	switch {
	case problem.Status == verdict.Error:
		return errors.New(problem.Message)
	case problem.Name != variant.Fails:
		return misjudged(variant, problem)
	case outcome.State == nil:
		return nil
	case variant.Fails == "":
		return filled(s, course.SectionSee, s.Exercise().ID, outcome)
	case outcome.Failure == nil || outcome.Failure.Action.Check != variant.Fails:
		return nil // the words are the lab's own
	}
	return filled(s, course.SectionCheck, variant.Fails, outcome)
}

func misjudged(variant Variant, problem verdict.Check) error {
	should := "pass"
	if variant.Fails != "" {
		should = "fail the check " + variant.Fails + " first"
	}
	if problem.Name == "" {
		return fmt.Errorf("%s should %s, but it passes every check", variant.Name, should)
	}
	details := append([]string{problem.Message}, problem.Events...)
	if problem.Expected != "" {
		details = slices.Insert(details, 1, "expected: "+problem.Expected)
	}
	return fmt.Errorf("%s should %s, but it fails the check %s: %s", variant.Name, should, problem.Name, strings.Join(details, "\n"))
}

// Unproven lists the exercise's checks that no variant fails first. Nothing shows that those can fail.
func Unproven(lesson *course.Lesson, variants []Variant) []string {
	if lesson.Exercise() == nil {
		return nil
	}
	checks := lesson.Checks()
	if len(lesson.OffLimits) > 0 {
		checks = append(checks, verdict.CheckOwnWork)
	}
	return slices.DeleteFunc(checks, func(check string) bool {
		return slices.ContainsFunc(variants, func(v Variant) bool { return v.Fails == check })
	})
}

// Story plays the steps before the exercise, and fails unless each goes as its
// script and its text say. It calls seen, unless that is nil, after each step.
func Story(ctx context.Context, labs script.Labs, s *script.Script, seen func(*course.Step, script.Outcome)) error {
	slot := session.New("")
	defer slot.Clear()
	story := labs.Story(slot, s)
	for i := range s.Steps {
		step := &s.Steps[i]
		if step.Exercise {
			break
		}
		if labs.Skips(step) {
			continue
		}
		if step.Goal != nil {
			if err := story.ProveGoal(ctx, i); err != nil {
				return err
			}
		}
		outcome, err := story.Play(ctx, i+1)
		if err != nil {
			return err
		}
		if step.Predict != nil {
			if observed, err := s.Observed(step, outcome.State); !slices.Contains(step.Predict.Choices, observed) {
				return errors.Join(s.Errorf(0, "step %s: %q is none of its prediction's choices", step.ID, observed), err)
			}
		}
		if err := filled(s, course.SectionSee, step.ID, outcome); err != nil {
			return err
		}
		if seen != nil {
			seen(step, outcome)
		}
	}
	return nil
}

// filled fails if a section quotes, in any language, a value that the state lacks.
func filled(s *script.Script, kind, id string, outcome script.Outcome) error {
	for _, text := range s.Texts {
		section := s.Fill(text.Section(kind, id), outcome.State)
		if kind == course.SectionCheck {
			section = s.Explain(text, outcome)
		}
		if strings.Contains(section.Headline+section.Body, script.Unknown) {
			return textfile.Errorf(text.Path, section.Line, "a {{ }} has no value: %s %s", section.Headline, section.Body)
		}
	}
	return nil
}

// Complete fails if a lesson lacks something that every lesson has. Loading it has
// already shown that each of its texts has every step, check, hint and question.
func Complete(lesson *course.Lesson) error {
	var problems []error
	lacks := func(missing bool, what string) {
		if missing {
			problems = append(problems, lesson.Errorf(0, "the lesson needs %s", what))
		}
	}
	builtIn := lesson.Pack == nil // a pack's author may leave more out
	for _, language := range i18n.Languages {
		text := lesson.Texts[language]
		lacks(builtIn && (text == nil || lesson.Chapter.Texts[language] == nil), "a text, and its chapter's, in "+string(language))
		for _, question := range lesson.Questions {
			for _, choice := range question.Choices {
				lacks(text != nil && text.Section(course.SectionQuestion, question.ID).Choices[choice].Feedback == "",
					fmt.Sprintf("feedback in %s on choice %s of %s", language, choice, question.ID))
			}
		}
	}
	lacks(lesson.Number == 0 || lesson.Minutes == 0, "its number and minutes")
	lacks(builtIn && (len(lesson.Questions) < 1 || len(lesson.Questions) > 3), "one to three questions")
	for _, stage := range lesson.StageIDs() {
		lacks(builtIn && len(lesson.Through(stage).Hints()) == 0, "a hint for step "+stage)
	}
	lacks(builtIn && !slices.ContainsFunc(lesson.Steps, func(s course.Step) bool { return s.Predict != nil && s.Needs == "" }), "a prediction that needs no kind cluster")
	lacks(builtIn && lesson.Core && !slices.ContainsFunc(lesson.Steps, func(s course.Step) bool { return s.Goal != nil && s.Needs == "" }), "a goal that every lab can run")
	for _, step := range lesson.Steps {
		lacks(!view.Valid(step.View), fmt.Sprintf("one of the views %v for step %s", view.Names(), step.ID))
		lacks(len(step.Run) > 0 && step.Explore == "" && !slices.ContainsFunc(step.Actions(), isExpectation), "an expectation in step "+step.ID+", to show what its text claims")
	}
	return errors.Join(problems...)
}

func isExpectation(action course.Action) bool { return action.Expression() != "" }
