package roster_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/model/verdict"
	"github.com/cplab/cplab/internal/teaching/roster"
)

func from(site verdict.Site, id, name string, score float64) verdict.Report {
	return verdict.Report{Workspace: name + ".zip", Student: "s2", Uploader: &verdict.Uploader{Site: site, ID: id, Name: name}, Score: score, MaxScore: 10}
}

func by(student string, score float64) verdict.Report {
	return verdict.Report{Workspace: student + ".zip", Student: student, Score: score, MaxScore: 10}
}

func TestFill(t *testing.T) {
	const (
		canvas = "Student,ID,SIS User ID,Section,Quiz (7),Lab 1 (8),Final Score\n,,,,,Manual Posting,\nPoints Possible,,,,5.00,10.00,(read only)\n"
		moodle = "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade)\n"
	)
	unreadable := by("s1", 0)
	unreadable.Unreadable = "damaged"
	for name, test := range map[string]struct {
		// In sheet, <OLD|NEW> is a cell before and after.
		sheet   string
		column  roster.Column
		reports []verdict.Report
		says    string // in the summary, or in the error
	}{
		"Canvas goes by the site's id, and not by the one typed": {
			sheet:  canvas + "\"A, a\",11,s1,x,4,<|7.5>,80\n\"B, b\",12,s2,x,5,,90\n\"Student, Test\",13,,x,,,\n",
			column: roster.Column{Assignment: "lab 1"}, reports: []verdict.Report{from(verdict.Canvas, "11", "aa", 7.5)}, says: "Not handed in (1):\n  B, b s2",
		},
		"an excusal stays, and a mark is replaced": {
			sheet:  canvas + "A,11,s1,x,4,EX,80\nB,12,s2,x,5,<3.00|4>,90\n",
			column: roster.Column{Title: "Lab 1 (8)"}, reports: []verdict.Report{by("s1", 1), by("s2", 4)}, says: "says \"EX\"\nMarks that replace an earlier one (1):\n  B s2: 3.00 -> 4",
		},
		"several columns": {sheet: canvas + "A,11,s1,x,,,\n", says: `one of: "Quiz (7)", "Lab 1 (8)"`},
		"Moodle is scaled": {
			sheet:   moodle + "Participant 4,José O'Neil,s1@x.test,Submitted,<|75>,100.00,Yes,-,-\n",
			reports: []verdict.Report{from(verdict.Moodle, "4", "Jose\u0301 ONeil", 7.5)}, says: "from 10 to the site's maximum, 100",
		},
		"Moodle in another language, with decimal commas": {
			sheet:   "标识符,全名,状态,成绩,最高分,可更改,提交,评分\n参与者4,李明,已提交,<|\"2,5\">,\"10,00\",是,-,-\n参与者5,王芳,未提交,,\"10,00\",是,-,-\n",
			reports: []verdict.Report{from(verdict.Moodle, "4", "李明", 2.5)}, says: "王芳 参与者5",
		},
		"another assignment's worksheet": {
			sheet:   moodle + "Participant 4,B,s2@x.test,Submitted,,10.00,Yes,-,-\n",
			reports: []verdict.Report{from(verdict.Moodle, "4", "A", 1)}, says: "no submission belongs",
		},
		"a scale": {sheet: "Identifier,Full name,Grade,Scale\nParticipant 4,A,,Good\n", says: "grade type to Point"},
		"a list, as a spreadsheet saves it": {
			sheet:  "<Class 2;;\r\n\r\n|>No;学号;姓名<|;hw>\n1;7;李明<|;2,5>\n2;8;王芳<|;>\n7;9;张伟<|;3>\n",
			column: roster.Column{Title: "hw"}, reports: []verdict.Report{by("007", 2.5), by("9", 3), by("55", 1)}, says: "one student of the roster (1):\n  55.zip",
		},
		"doubts": {
			sheet:   "id,score\ns1,\ns2,\ns3,<|2>\n",
			reports: []verdict.Report{unreadable, by("s2", 1), by("s2", 2), by("s3", 2), by("s3", 2)}, says: "s1: unreadable: damaged\n  s2: 2 submissions, whose marks differ",
		},
		"no maximum":    {sheet: strings.Replace(canvas, "10.00", "#REF!", 1), column: roster.Column{Title: "Lab 1"}, says: `"#REF!" is not the maximum`},
		"rearranged":    {sheet: "ID,Student,Section,Quiz (7)\n11,A,x,\n", says: "not where the site puts them"},
		"an open quote": {sheet: "id,name\ns1,\"A\ns2,B\n", says: "r.csv:2: a quotation mark"},
		"a long row":    {sheet: "id,name\ns1,A,B\n", says: "r.csv:2: the row has more"},
		"a workbook":    {sheet: "PK\x03\x04", says: "save the sheet as CSV"},
		"nothing":       {says: "lists no students"},
	} {
		t.Run(name, func(t *testing.T) {
			before, after := sides(test.sheet)
			path := filepath.Join(t.TempDir(), "r.csv")
			if err := os.WriteFile(path, []byte(before), 0o600); err != nil {
				t.Fatal(err)
			}
			var filled roster.Filled
			sheet, err := roster.Read(path, test.column)
			if err == nil {
				filled, err = sheet.Fill(test.reports)
			}
			said := strings.Join(filled.Summary(), "\n")
			if err != nil {
				said = err.Error()
			}
			if !strings.Contains(said, test.says) || (err != nil) != (before == after) {
				t.Errorf("it should say %q, but says:\n%s", test.says, said)
			}
			if err == nil && string(filled.CSV) != "\ufeff"+after {
				t.Errorf("got:\n%s\nwant:\n%s", filled.CSV, after)
			}
		})
	}
}

func sides(sheet string) (before, after string) {
	for {
		same, rest, _ := strings.Cut(sheet, "<")
		old, rest, _ := strings.Cut(rest, "|")
		changed, rest, more := strings.Cut(rest, ">")
		if before, after, sheet = before+same+old, after+same+changed, rest; !more {
			return before, after
		}
	}
}
