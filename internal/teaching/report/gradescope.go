package report

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/model/verdict"
)

// plainText keeps Gradescope from reading a student's output as HTML or Markdown.
const plainText = "text"

// When a student sees a test, or the autograder's own output.
const (
	visible        = "visible"
	afterPublished = "after_published"
	hidden         = "hidden"
)

type gradescopeResults struct {
	// Workspace is set only where several are graded together.
	Workspace        string           `json:"workspace,omitempty"`
	Score            *float64         `json:"score,omitempty"`
	ExecutionTime    int              `json:"execution_time"`
	Output           string           `json:"output"`
	OutputFormat     string           `json:"output_format"`
	StdoutVisibility string           `json:"stdout_visibility"`
	Tests            []gradescopeTest `json:"tests"`
}

type gradescopeTest struct {
	Name         string         `json:"name"`
	Number       string         `json:"number"`
	Score        *float64       `json:"score,omitempty"`
	MaxScore     *float64       `json:"max_score,omitempty"`
	Status       verdict.Status `json:"status,omitempty"`
	Output       string         `json:"output"`
	OutputFormat string         `json:"output_format"`
	Visibility   string         `json:"visibility"`
}

// writeGradescope writes a results.json, or for several an array of them.
func writeGradescope(w io.Writer, reports []verdict.Report) error {
	var all []gradescopeResults
	for _, report := range reports {
		results := gradescopeResults{
			Score: &report.Score, ExecutionTime: int(math.Ceil(report.Elapsed().Seconds())), StdoutVisibility: hidden,
			Output: strings.Join(remarks(previewOf(report)), "\n"), OutputFormat: plainText, Tests: []gradescopeTest{},
		}
		if len(reports) > 1 {
			results.Workspace = report.Workspace
		}
		for i, lesson := range report.Lessons {
			results.Tests = append(results.Tests, gradescopeTests(i+1, lesson, SeedLines(report))...)
		}
		// Given no total, Gradescope would add up the tests, so those lose their scores too.
		if report.Incomplete() {
			results.Score = nil
			for i := range results.Tests {
				results.Tests[i].Score, results.Tests[i].MaxScore = nil, nil
			}
		}
		all = append(all, results)
	}
	if len(all) == 1 {
		return writeJSON(w, all[0])
	}
	return writeJSON(w, all)
}

// previewOf returns the report without the checks that may hold values of a secret seed.
func previewOf(report verdict.Report) verdict.Report {
	report.Lessons = slices.Clone(report.Lessons)
	for i, lesson := range report.Lessons {
		if lesson.Preview == nil {
			continue
		}
		if report.Lessons[i].Checks = lesson.Preview; lesson.Status == verdict.Error && verdict.Overall(lesson.Preview) != verdict.Error {
			report.Lessons[i].Checks = []verdict.Check{{Status: verdict.Error, Message: i18n.T("its hidden test says why")}}
		}
	}
	return report
}

// gradescopeTests gives the exercise one test, and each question its own. Those are
// hidden until marks are published, or handing in three times would reveal the answer.
// So is an exercise that is marked with a secret seed or a hidden check, and its preview is shown.
func gradescopeTests(number int, lesson verdict.Lesson, seed []string) []gradescopeTest {
	exercise := lesson.ExerciseChecks()
	questions := lesson.Checks[len(exercise):]
	exercisePoints, points := cmp.Or(lesson.StagePoints, course.ExercisePoints), course.QuestionPoints*len(questions)
	if len(exercise) > 0 {
		points += exercisePoints
	}
	var tests []gradescopeTest
	add := func(name, visibility string, share int, credit float64, checks []verdict.Check, preface ...string) {
		worth := verdict.Round(lesson.MaxScore * float64(share) / float64(points))
		test := gradescopeTest{
			Name: name, Number: fmt.Sprintf("%d.%d", number, len(tests)+1), Score: new(verdict.Round(worth * credit)), MaxScore: &worth,
			Status: verdict.Failed, OutputFormat: plainText, Visibility: visibility,
		}
		switch overall := verdict.Overall(checks); {
		case overall == verdict.Error:
			preface = []string{i18n.T("Not marked, through no fault of yours. Tell your instructor.")}
		case overall == verdict.Passed && checks[0].Status == verdict.Passed:
			test.Status, test.Score = verdict.Passed, &worth
		case overall == verdict.Passed && share == 0:
			test.Status = ""
		}
		test.Output = strings.Join(slices.Concat(preface, []string{checkList(checks)}), "\n")
		tests = append(tests, test)
	}
	if lesson.Preview != nil {
		add(lesson.ID, afterPublished, exercisePoints, lesson.Credit, exercise, seed...)
		add(i18n.T("%s (preview)", lesson.ID), visible, 0, 0, lesson.Preview, i18n.T("This is what cplab check finds. The mark also rests on other values or checks, and is hidden until marks are published."))
	} else if len(exercise) > 0 {
		add(lesson.ID, visible, exercisePoints, lesson.Credit, exercise)
	}
	for _, question := range questions {
		add(lesson.ID+" "+question.Name, afterPublished, course.QuestionPoints, 0, []verdict.Check{question})
	}
	return tests
}
