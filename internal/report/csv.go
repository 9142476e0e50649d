package report

import (
	"encoding/csv"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/cplab/cplab/internal/verdict"
)

// writeCSV writes a row for each student. A score that the environment kept from
// being known is left empty, where a 0 would pass for a mark.
func writeCSV(w io.Writer, reports []verdict.Report) error {
	// Without the byte order mark, Excel reads UTF-8 in the system's own encoding.
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	header := []string{"student", "name", "workspace", "score", "max_score"}
	for _, lesson := range reports[0].Lessons {
		header = append(header, lesson.ID)
	}
	rows := [][]string{append(header, "notes")}
	for _, report := range reports {
		row := []string{
			inert(report.Student), inert(report.Name), inert(report.Workspace),
			number(report.Score, !report.Incomplete()), number(report.MaxScore, true),
		}
		for _, lesson := range report.Lessons {
			row = append(row, number(lesson.Score, lesson.Status != verdict.Error))
		}
		rows = append(rows, append(row, inert(strings.Join(remarks(report), " | "))))
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	return out.WriteAll(rows)
}

func number(value float64, known bool) string {
	if !known {
		return ""
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// formula matches where a spreadsheet would start one. In many locales it starts a
// new cell at a semicolon.
var formula = regexp.MustCompile(`(^|;)([\s\pZ"]*[=+\-@＝＋－＠])`)

func inert(text string) string { return formula.ReplaceAllString(text, "$1'$2") }
