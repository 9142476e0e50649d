package report

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/cplab/cplab/internal/course"
	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/verdict"
)

// plainText keeps Gradescope from reading a student's output as HTML or Markdown.
const plainText = "text"

type gradescopeResults struct {
	// Workspace is set only where several are graded together.
	Workspace     string           `json:"workspace,omitempty"`
	Score         float64          `json:"score"`
	ExecutionTime int              `json:"execution_time"`
	Output        string           `json:"output"`
	OutputFormat  string           `json:"output_format"`
	Tests         []gradescopeTest `json:"tests"`
}

type gradescopeTest struct {
	Name         string         `json:"name"`
	Number       string         `json:"number"`
	Score        float64        `json:"score"`
	MaxScore     float64        `json:"max_score"`
	Status       verdict.Status `json:"status"`
	Output       string         `json:"output"`
	OutputFormat string         `json:"output_format"`
	Visibility   string         `json:"visibility"`
}

// writeGradescope writes a results.json, or for several an array of them.
func writeGradescope(w io.Writer, reports []verdict.Report) error {
	var all []gradescopeResults
	for _, report := range reports {
		results := gradescopeResults{
			Score: report.Score, ExecutionTime: int(math.Ceil(report.Elapsed().Seconds())),
			Output: strings.Join(remarks(report), "\n"), OutputFormat: plainText, Tests: []gradescopeTest{},
		}
		if len(reports) > 1 {
			results.Workspace = report.Workspace
		}
		for i, lesson := range report.Lessons {
			results.Tests = append(results.Tests, gradescopeTests(i+1, lesson)...)
		}
		all = append(all, results)
	}
	if len(all) == 1 {
		return writeJSON(w, all[0])
	}
	return writeJSON(w, all)
}

// gradescopeTests gives the exercise one test, and each question its own. Those are
// hidden until marks are published, or handing in three times would reveal the answer.
func gradescopeTests(number int, lesson verdict.Lesson) []gradescopeTest {
	exercise := lesson.ExerciseChecks()
	questions := lesson.Checks[len(exercise):]
	points := course.QuestionPoints * len(questions)
	if len(exercise) > 0 {
		points += course.ExercisePoints
	}
	var tests []gradescopeTest
	add := func(name, visibility string, share int, checks []verdict.Check) {
		test := gradescopeTest{
			Name: name, Number: fmt.Sprintf("%d.%d", number, len(tests)+1), MaxScore: verdict.Round(lesson.MaxScore * float64(share) / float64(points)),
			Status: verdict.Failed, Output: checkList(checks), OutputFormat: plainText, Visibility: visibility,
		}
		switch overall := verdict.Overall(checks); {
		case overall == verdict.Error:
			test.Output = i18n.T("Not marked, through no fault of yours. Tell your instructor.") + "\n" + test.Output
		case overall == verdict.Passed && checks[0].Status == verdict.Passed:
			test.Status, test.Score = verdict.Passed, test.MaxScore
		}
		tests = append(tests, test)
	}
	if len(exercise) > 0 {
		add(lesson.ID, "visible", course.ExercisePoints, exercise)
	}
	for _, question := range questions {
		add(lesson.ID+" "+question.Name, "after_published", course.QuestionPoints, []verdict.Check{question})
	}
	return tests
}
