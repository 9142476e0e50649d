// Package report writes marks in the formats that people and other programs read.
package report

import (
	"encoding/json"
	"io"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/verdict"
)

// The formats.
const (
	Text       = "text"
	JSON       = "json"
	JUnit      = "junit"
	Gradescope = "gradescope"
	CSV        = "csv"
)

// Formats lists every format.
var Formats = []string{Text, JSON, JUnit, Gradescope, CSV}

// Write writes reports, of which there is at least one, all on the same lessons.
func Write(w io.Writer, format string, reports []verdict.Report) error {
	switch format {
	case JSON:
		if Lone(reports) {
			only := reports[0]
			only.Workspace = ""
			return writeJSON(w, only)
		}
		return writeJSON(w, reports)
	case JUnit:
		return writeJUnit(w, reports)
	case Gradescope:
		return writeGradescope(w, reports)
	case CSV:
		return writeCSV(w, reports)
	}
	return writeClass(w, reports)
}

// Lone reports whether reports is about one submission that was named by itself, and not a batch.
func Lone(reports []verdict.Report) bool { return len(reports) == 1 && !reports[0].InDownload }

func writeJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// remarks lists what a marker should know of a submission, beside its score.
func remarks(report verdict.Report) []string { return append(problems(report), report.Notes...) }

// Problems says why all or part of a submission is not marked, in words that are fit
// for the readers of format.
func Problems(report verdict.Report, format string) []string {
	if format == Gradescope {
		report = previewOf(report)
	}
	return problems(report)
}

func problems(report verdict.Report) (all []string) {
	if report.Unreadable != "" {
		all = append(all, i18n.T("unreadable: %s", report.Unreadable))
	}
	for _, lesson := range report.Lessons {
		if problem, _ := verdict.FirstProblem(lesson.Checks); lesson.Status == verdict.Error {
			headline, _, _ := strings.Cut(problem.Message, "\n")
			all = append(all, i18n.T("%s is not marked, through no fault of the answer: %s", lesson.ID, headline))
		}
	}
	return all
}

// evidence is all that a check says, as plain text.
func evidence(check verdict.Check) string {
	lines := []string{check.Message}
	if check.Expected != "" {
		lines = append(lines, i18n.T("Expected: %s", check.Expected))
	}
	if len(check.Events) > 0 {
		lines = append(lines, i18n.T("Last events:"), "  "+strings.Join(check.Events, "\n  "))
	}
	return strings.Join(lines, "\n")
}
