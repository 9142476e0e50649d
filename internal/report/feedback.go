package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/cplab/cplab/internal/archive"
	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/verdict"
)

// SaveFeedback writes a plain text file for each student into dir. It is named after
// the submission, which the marker controls, and not after what the student claims.
func SaveFeedback(dir string, reports []verdict.Report) error {
	taken := map[string]bool{}
	for _, report := range reports {
		absolute, _ := filepath.Abs(report.Workspace)
		stem := FileStem(strings.TrimSuffix(filepath.Base(absolute), ".zip"))
		name := stem
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprintf("%s-%d", stem, n)
		}
		taken[strings.ToLower(name)] = true
		if err := archive.Save(filepath.Join(dir, name+".txt"), []byte(feedback(report))); err != nil {
			return err
		}
	}
	return nil
}

var notInFileName = regexp.MustCompile(`[^\pL\pN_.@-]+`)

// FileStem makes of text a name that is safe for a file on any system.
func FileStem(text string) string {
	runes := []rune(strings.Trim(notInFileName.ReplaceAllString(text, "_"), "._-"))
	return cmp.Or(string(runes[:min(len(runes), 60)]), "submission")
}

func feedback(report verdict.Report) string {
	var out strings.Builder
	fmt.Fprintln(&out, cmp.Or(who(report), filepath.Base(report.Workspace)))
	fmt.Fprintln(&out, i18n.T("Score: %g of %g", report.Score, report.MaxScore))
	for _, remark := range remarks(report) {
		fmt.Fprintln(&out, remark)
	}
	if report.Unreadable != "" {
		return out.String()
	}
	for _, lesson := range report.Lessons {
		fmt.Fprintf(&out, "\n%s  %g/%g\n%s", lesson.ID, lesson.Score, lesson.MaxScore, checkList(lesson.Checks))
	}
	return out.String()
}

var marks = map[verdict.Status]string{verdict.Passed: "✓", verdict.Failed: "✗", verdict.Skipped: "-", verdict.Error: "!"}

// checkList indents what each check says, so a student's output cannot pass for a verdict.
func checkList(checks []verdict.Check) string {
	var out strings.Builder
	for _, check := range checks {
		fmt.Fprintf(&out, "  %s %s\n", marks[check.Status], check.Name)
		for line := range strings.Lines(evidence(check)) {
			fmt.Fprintf(&out, "      %s\n", strings.TrimRight(line, "\n"))
		}
	}
	return out.String()
}
