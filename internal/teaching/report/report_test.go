package report_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/model/verdict"
	"github.com/cplab/cplab/internal/teaching/report"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func lesson(id string, status verdict.Status, score float64) verdict.Lesson {
	return verdict.Lesson{ID: id, Status: status, Score: score, MaxScore: 3, Checks: []verdict.Check{{Name: "runs", Status: status, Message: "the cause"}}}
}

func TestWorkThatIsNotMarkedHasNoTotal(t *testing.T) {
	unmarked := verdict.NewReport([]verdict.Lesson{lesson("c/a", verdict.Passed, 3), lesson("c/b", verdict.Error, 0)})
	unreadable := verdict.NewReport([]verdict.Lesson{lesson("c/a", verdict.Failed, 0), lesson("c/b", verdict.Failed, 0)})
	unreadable.Unreadable = "the cause"
	for _, test := range []struct {
		report      verdict.Report
		format      string
		want, never string
	}{
		{unmarked, report.Gradescope, `"output": "c/b is not marked.*the cause`, `score"`},
		{unmarked, report.JUnit, `name="score" value=""`, `value="3"`},
		{unmarked, report.JSON, `"unmarked": \[\s+"c/b"\s+\]`, `"failed"`},
		{unmarked, report.CSV, `\n,,,,6,3,,"c/b`, `,0,`},
		{unmarked, report.Text, `  not marked\n`, `3/6`},
		{unmarked, "feedback", `Score: not marked(?s:.*)c/b  not marked`, `3 of 6|0/3`},
		{unreadable, report.CSV, `\n,,,,6,,,unreadable: the cause`, `,0,`},
		{unreadable, report.JUnit, `name="score" value=""`, `value="0"`},
		{unreadable, report.Text, `  not marked\n`, `0/6`},
		{unreadable, "feedback", `Score: not marked`, `0 of 6`},
	} {
		var out strings.Builder
		if test.format == "feedback" {
			test.report.Workspace = "s.zip"
			out.WriteString(feedback(t, test.report)["s.txt"])
		} else {
			check(t, report.Write(&out, test.format, []verdict.Report{test.report}))
		}
		if !regexp.MustCompile(test.want).MatchString(out.String()) || regexp.MustCompile(test.never).MatchString(out.String()) {
			t.Errorf("%s should match %s, and not %s:\n%s", test.format, test.want, test.never, &out)
		}
	}
}

// feedback returns the content of each feedback file, by name.
func feedback(t *testing.T, reports ...verdict.Report) map[string]string {
	t.Helper()
	dir, files := t.TempDir(), map[string]string{}
	check(t, report.SaveFeedback(dir, reports))
	entries, err := os.ReadDir(dir)
	check(t, err)
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		check(t, err)
		files[entry.Name()] = string(content)
	}
	return files
}

func TestFeedbackFilesSayWhoseTheyAre(t *testing.T) {
	uploads := []struct{ path, student, want string }{
		{"/in/1/hw1.zip", "s1", "s1-hw1.txt"},
		{"/in/2/HW1.zip", "s2", "s2-HW1.txt"},
		{"/in/李明/files/hw1.zip", "", "李明-hw1.txt"},
		{"/in/王芳/files/hw1.zip", "", "王芳-hw1.txt"},
		{"/in/early/hw1.zip", "s3", "s3-early-hw1.txt"},
		{"/in/late/hw1.zip", "s3", "s3-late-hw1.txt"},
		{"/in/s4-hw1.zip", "s4", "s4-hw1.txt"},
		{"/in/claims/hw1.zip", "s4", "s4-claims-hw1.txt"},
		{"/in/twice.zip", "s5", "s5-in-twice-9.txt"},
		{"/in/twice.zip", "s5", "s5-in-twice-10.txt"},
	}
	var reports []verdict.Report
	for _, upload := range uploads {
		reports = append(reports, verdict.Report{Workspace: upload.path, Student: upload.student, Notes: []string{"for " + upload.path}})
	}
	files := feedback(t, reports...)
	for _, upload := range uploads {
		if !strings.Contains(files[upload.want], "for "+upload.path) {
			t.Errorf("%s is not the feedback on %s, in %q", upload.want, upload.path, files)
		}
	}
}
