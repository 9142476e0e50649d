package view

import (
	"fmt"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/verdict"
)

// Verdict draws the verdict on one lesson, with each problem and its next step.
// With evidence, it adds what was expected and the events before the failure.
func Verdict(lesson verdict.Lesson, evidence bool, width int) []string {
	mark, style := draw.Mark(lesson.Status == verdict.Passed)
	score := fmt.Sprintf("%g/%g", lesson.Score, lesson.MaxScore)
	if lesson.Status == verdict.Error {
		score = i18n.T("not marked")
	}
	lines := []string{style(mark+" "+lesson.ID) + "  " + score}
	for _, check := range lesson.Checks {
		if check.Status == verdict.Skipped && (strings.HasPrefix(check.Name, verdict.QuestionPrefix) || check.Name == verdict.CheckUnseen) {
			lines = append(lines, draw.Indent("  - ", draw.Wrap(check.Name+": "+check.Message, width-4, draw.Dim))...)
		}
		if check.Status != verdict.Failed && check.Status != verdict.Error {
			continue
		}
		var more []string
		if evidence && check.Expected != "" {
			// A long expression helps only the lesson's author, who has it whole with --json.
			more = draw.Wrap(draw.Cut(i18n.T("Expected: %s", check.Expected), 2*(width-4)), width-4, draw.Dim)
		}
		if !evidence {
			check.Diagram = nil
		}
		if evidence && len(check.Events) > 0 && check.Diagram == nil {
			more = append(more, draw.Dim(i18n.T("Last events:")))
			for _, event := range check.Events {
				more = append(more, draw.Dim(draw.Cut("  "+draw.Safe(event), width-4)))
			}
		}
		if next := nextStep(lesson.ID, check); next != "" {
			more = append(more, i18n.T("Next: %s", next))
		}
		lines = append(lines, draw.Indent("  ", Problem(check, width-2))...)
		lines = append(lines, draw.Indent("    ", more)...)
	}
	return lines
}

func nextStep(lesson string, check verdict.Check) string {
	if question, ok := strings.CutPrefix(check.Name, verdict.QuestionPrefix); ok {
		return fmt.Sprintf("cplab answer %s %s", lesson, question)
	}
	if check.Name == verdict.CheckCompiles || check.Name == verdict.CheckRuns {
		return ""
	}
	return "cplab hint " + lesson
}
