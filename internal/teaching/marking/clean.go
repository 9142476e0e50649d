package marking

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/model/verdict"
)

// The longest texts in a report, in characters.
const (
	longestLine    = 500
	longestMessage = 8000
)

// clean makes every text that a student could have chosen safe to show, so that no
// format has to remember to.
func clean(report *verdict.Report) {
	for _, text := range []*string{&report.Workspace, &report.Student, &report.Name, &report.Unreadable} {
		*text = line(*text)
	}
	if by := report.Uploader; by != nil {
		report.Uploader = &verdict.Uploader{Site: by.Site, ID: by.ID, Name: line(by.Name)}
	}
	report.Notes = lines(report.Notes)
	for i := range report.Lessons {
		lesson := &report.Lessons[i]
		lesson.Checks, lesson.Preview = cleanChecks(lesson.Checks), cleanChecks(lesson.Preview)
	}
}

func cleanChecks(checks []verdict.Check) []verdict.Check {
	checks = slices.Clone(checks)
	for i, check := range checks {
		checks[i].Message, checks[i].Events = printable(check.Message, longestMessage), lines(check.Events)
	}
	return checks
}

// lines returns a copy, since equal answers share their verdict.
func lines(texts []string) []string {
	texts = slices.Clone(texts)
	for i := range texts {
		texts[i] = line(texts[i])
	}
	return texts
}

var oneLine = strings.NewReplacer("\n", " ", "\t", " ")

func line(text string) string { return printable(oneLine.Replace(text), longestLine) }

// printable also replaces the marks that make text read in another order.
func printable(text string, longest int) string {
	runes := []rune(textfile.Printable(text))
	if len(runes) > longest {
		runes = append(runes[:longest], '…')
	}
	for i, r := range runes {
		if unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			runes[i] = unicode.ReplacementChar
		}
	}
	return string(runes)
}
