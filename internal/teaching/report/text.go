package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/verdict"
)

const tableWidth = 160

// writeClass writes a line for each student, and then how each lesson went.
func writeClass(w io.Writer, reports []verdict.Report) error {
	students := [][]string{{i18n.T("Submission"), i18n.T("Student"), i18n.T("Score")}}
	var attention []string
	for _, report := range reports {
		score := fmt.Sprintf("%g/%g", report.Score, report.MaxScore)
		if !report.Marked() {
			score = i18n.T("not marked")
		}
		students = append(students, []string{report.Workspace, who(report), score})
		for _, remark := range remarks(report) {
			attention = append(attention, "  "+report.Workspace+": "+remark)
		}
	}
	lessons := [][]string{{i18n.T("Lesson"), i18n.T("Pass rate"), i18n.T("Mean"), i18n.T("Most often failed")}}
	for i := range reports[0].Lessons {
		lessons = append(lessons, passRate(reports, i))
	}
	if len(attention) > 0 {
		attention = append([]string{i18n.T("To look at:")}, attention...)
	}
	for _, line := range draw.Stack(draw.Table(tableWidth, students...), draw.Table(tableWidth, lessons...), SeedLines(reports[0]), attention) {
		if _, err := fmt.Fprintln(w, strings.TrimRight(line, " ")); err != nil {
			return err
		}
	}
	return nil
}

// SeedLines states the secret seed, if the report has one.
func SeedLines(report verdict.Report) []string {
	if report.Seed == 0 {
		return nil
	}
	return []string{i18n.T("Marked with the students' seed, and with the secret seed %d.", report.Seed)}
}

// Total states the report's score, or that it has none.
func Total(report verdict.Report) string {
	if !report.Marked() {
		return i18n.T("Score: not marked")
	}
	return i18n.T("Score: %g of %g", report.Score, report.MaxScore)
}

func who(report verdict.Report) string {
	return strings.TrimSpace(report.Student + " " + nameOf(report))
}

func nameOf(report verdict.Report) string {
	if report.Name == "" && report.Uploader != nil {
		return report.Uploader.Name
	}
	return report.Name
}

// passRate counts only the submissions in which the nth lesson could be judged.
func passRate(reports []verdict.Report, n int) []string {
	var judged, passed int
	var total float64
	var names []string
	failures := map[string]int{}
	for _, report := range reports {
		lesson := report.Lessons[n]
		if report.Unreadable != "" || lesson.Status == verdict.Error {
			continue
		}
		judged, total = judged+1, total+lesson.Score
		if problem, failed := verdict.FirstProblem(lesson.Checks); failed {
			failures[problem.Name]++
			names = append(names, problem.Name)
		} else {
			passed++
		}
	}
	lesson := reports[0].Lessons[n]
	if judged == 0 {
		return []string{lesson.ID, "-", "-", ""}
	}
	commonest := ""
	if len(names) > 0 {
		name := slices.MaxFunc(names, func(a, b string) int { return cmp.Compare(failures[a], failures[b]) })
		commonest = fmt.Sprintf("%s (%d)", name, failures[name])
	}
	return []string{
		lesson.ID, fmt.Sprintf("%d/%d (%.0f%%)", passed, judged, 100*float64(passed)/float64(judged)),
		fmt.Sprintf("%.1f/%g", total/float64(judged), lesson.MaxScore), commonest,
	}
}
