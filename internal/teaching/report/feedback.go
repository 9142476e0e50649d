package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/verdict"
)

// SaveFeedback writes a plain text file for each student into dir.
func SaveFeedback(dir string, reports []verdict.Report) error {
	for i, name := range feedbackNames(reports) {
		if err := archive.Save(filepath.Join(dir, name+".txt"), []byte(feedback(reports[i]))); err != nil {
			return err
		}
	}
	return nil
}

// feedbackNames names each file as the course site names the student, or else after
// the submission. Where that does not say whose it is, it adds the student's id, then
// the folder, and at last a number. A name that is settled is never given up, so no
// student can claim another's.
func feedbackNames(reports []verdict.Report) []string {
	paths := make([]string, len(reports))
	for i, report := range reports {
		paths[i], _ = filepath.Abs(report.Workspace)
	}
	names, taken := make([]string, len(reports)), map[string]bool{}
	for round := 0; slices.Contains(names, ""); round++ {
		wanted := map[string][]int{}
		proposed := make([]string, len(reports))
		for i, report := range reports {
			if names[i] != "" {
				continue
			}
			name := strings.TrimSuffix(filepath.Base(paths[i]), ".zip")
			if round == 0 && report.Uploader == nil && !strings.Contains(name, report.Student) {
				continue
			}
			if round > 1 || round == 1 && report.Student == "" {
				name = ownFolder(paths, i) + "-" + name
			}
			if round > 0 {
				name = report.Student + "-" + name
			}
			if proposed[i] = FileStem(name); round > 2 {
				proposed[i] += fmt.Sprintf("-%d", i+1+(round-3)*len(reports))
			}
			if round == 0 && report.Uploader != nil {
				proposed[i] = siteName(*report.Uploader)
			}
			key := strings.ToLower(proposed[i])
			wanted[key] = append(wanted[key], i)
		}
		for key, rivals := range wanted {
			if len(rivals) == 1 && !taken[key] {
				names[rivals[0]], taken[key] = proposed[rivals[0]], true
			}
		}
	}
	return names
}

// siteName is for Moodle the form by which it hands out a zip of feedback files.
func siteName(by verdict.Uploader) string {
	name := strings.ReplaceAll(FileStem(by.Name), "_", "-") + "_" + by.ID
	if by.Site == verdict.Moodle {
		return name + "_assignsubmission_file_feedback"
	}
	return name
}

// ownFolder returns the name of the nearest folder above the nth path that has a name
// which is in no other path.
func ownFolder(paths []string, n int) string {
	for _, folder := range slices.Backward(strings.Split(filepath.Dir(paths[n]), "/")[1:]) {
		if !slices.ContainsFunc(paths, func(other string) bool { return other != paths[n] && strings.Contains(other, "/"+folder+"/") }) {
			return folder
		}
	}
	return filepath.Base(filepath.Dir(paths[n]))
}

var notInFileName = regexp.MustCompile(`[^\pL\pN_.@-]+`)

// FileStem makes of text a name that is safe for a file on any system.
func FileStem(text string) string {
	runes := []rune(strings.Trim(notInFileName.ReplaceAllString(text, "_"), "._-"))
	return cmp.Or(string(runes[:min(len(runes), 60)]), "submission")
}

// Withheld reports whether the student's feedback lacks hidden checks, and with them the score.
func Withheld(report verdict.Report) bool {
	return slices.ContainsFunc(report.Lessons, func(l verdict.Lesson) bool { return l.Withheld })
}

func feedback(report verdict.Report) string {
	var out strings.Builder
	fmt.Fprintln(&out, cmp.Or(who(report), report.Workspace))
	total, shown := Total(report), report
	if Withheld(report) {
		total, shown = i18n.T("Score: %s", i18n.T("not released yet")), previewOf(report)
	}
	fmt.Fprintln(&out, total)
	for _, remark := range remarks(shown) {
		fmt.Fprintln(&out, remark)
	}
	if report.Unreadable != "" {
		return out.String()
	}
	for _, lesson := range report.Lessons {
		score := fmt.Sprintf("%g/%g", lesson.Score, lesson.MaxScore)
		if lesson.Withheld {
			score, lesson.Checks = i18n.T("not released yet"), lesson.Preview
		} else if lesson.Status == verdict.Error {
			score = i18n.T("not marked")
		}
		fmt.Fprintf(&out, "\n%s  %s\n%s", lesson.ID, score, checkList(lesson.Checks))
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
