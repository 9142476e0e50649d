package marking_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/grade"
	"github.com/cplab/cplab/internal/teaching/marking"
	"github.com/cplab/cplab/internal/teaching/report"
	"github.com/cplab/cplab/internal/teaching/submission"
)

func TestAStudentsTextStaysText(t *testing.T) {
	lesson := &course.Lesson{
		ID: "c/l", Steps: []course.Step{{}}, Texts: course.Texts{i18n.English: {}},
		Questions: []course.Question{{ID: "q", Choices: []string{"yes"}}},
	}
	dir := t.TempDir()
	paths := []string{filepath.Join(dir, "a/s"), filepath.Join(dir, "b/s")}
	for _, path := range paths {
		manifest := `{student: "=1+1", name: "李明;@SUM(1) <b>\e[2J\x9b\u202e\n"}`
		if err := archive.Save(filepath.Join(path, "submission.yaml"), []byte(manifest)); err != nil {
			t.Fatal(err)
		}
	}
	reports, err := marking.Batch{Grader: grade.Grader{}, Lessons: []*course.Lesson{lesson}, Jobs: 2, Marked: func(int, int) {}}.Mark(t.Context(), submission.Find(paths))
	if err == nil {
		err = report.SaveFeedback(dir, reports)
	}
	if err != nil {
		t.Fatal(err)
	}
	second, _ := os.ReadFile(filepath.Join(dir, "1_1-b-s.txt"))
	outputs := map[string]string{"feedback": string(second)}
	for _, format := range report.Formats {
		var out strings.Builder
		if err := report.Write(&out, format, reports); err != nil {
			t.Fatal(err)
		}
		outputs[format] = out.String()
	}
	for format, output := range outputs {
		if strings.ContainsAny(output, "\x1b\u009b\u202e") || !strings.Contains(output, "2 submissions have this student id") {
			t.Errorf("%s: %q", format, output)
		}
	}
	if csv := outputs[report.CSV]; !strings.HasPrefix(csv, "\ufeffstudent,") || !strings.Contains(csv, "\r\n'=1+1,李明;'@SUM(1)") {
		t.Errorf("csv: %q", csv)
	}
}
