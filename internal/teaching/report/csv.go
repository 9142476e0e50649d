package report

import (
	"encoding/csv"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/cplab/cplab/internal/model/verdict"
)

// writeCSV writes a row for each student. The score of work that could not be read or
// judged is left empty, where a 0 would pass for a mark.
func writeCSV(w io.Writer, reports []verdict.Report) error {
	// Without the byte order mark, Excel reads UTF-8 in the system's own encoding.
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	header := []string{"student", "name", "workspace", "score", "max_score"}
	for _, lesson := range reports[0].Lessons {
		header = append(header, lesson.ID)
	}
	if header = append(header, "notes"); reports[0].Seed != 0 {
		header = append(header, "seed")
	}
	rows := [][]string{header}
	for _, report := range reports {
		row := []string{
			inert(report.Student), inert(nameOf(report)), inert(report.Workspace),
			number(report.Score, report.Marked()), number(report.MaxScore, true),
		}
		for _, lesson := range report.Lessons {
			row = append(row, number(lesson.Score, report.Unreadable == "" && lesson.Status != verdict.Error))
		}
		if row = append(row, inert(strings.Join(remarks(report), " | "))); report.Seed != 0 {
			row = append(row, strconv.FormatInt(report.Seed, 10))
		}
		rows = append(rows, row)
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
