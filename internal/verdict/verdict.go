// Package verdict is the result of checking lessons. Its JSON is a promise to scripts.
package verdict

import (
	"slices"
	"strings"
)

// Status is the result of a check or of a lesson.
type Status string

// The statuses.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped" // not reached, because an earlier check failed
	Error   Status = "error"   // the environment is at fault, not the answer
)

// The checks that every exercise has, beside its own.
const (
	CheckCompiles = "compiles"
	CheckRuns     = "runs" // no crash, no hang, and no unnamed command that fails
	// QuestionPrefix comes before a question's id in the name of its check.
	QuestionPrefix = "question/"
)

// Report is the verdict on one workspace.
type Report struct {
	// Workspace is set only where several are graded together.
	Workspace string   `json:"workspace,omitempty"`
	Score     int      `json:"score"`
	MaxScore  int      `json:"max_score"`
	Lessons   []Lesson `json:"lessons"`
}

// Lesson is the verdict on one lesson.
type Lesson struct {
	ID       string  `json:"id"`
	Status   Status  `json:"status"`
	Score    int     `json:"score"`
	MaxScore int     `json:"max_score"`
	Checks   []Check `json:"checks"`
}

// Check is the verdict on one check or question.
type Check struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	// Message says what is wrong: a headline, and after it the explanation.
	Message string `json:"message"`
	// Expected is the expression or command that failed, and Events is what led to it.
	Expected string   `json:"expected,omitempty"`
	Events   []string `json:"events,omitempty"`
	// Hint is the id of the hint that helps most.
	Hint string `json:"-"`
}

// ExerciseChecks lists the checks that are not questions.
func (l Lesson) ExerciseChecks() []Check {
	return slices.DeleteFunc(slices.Clone(l.Checks), func(c Check) bool { return strings.HasPrefix(c.Name, QuestionPrefix) })
}

// NewReport adds up the verdicts on lessons.
func NewReport(lessons []Lesson) Report {
	report := Report{Lessons: append([]Lesson{}, lessons...)}
	for _, lesson := range lessons {
		report.Score += lesson.Score
		report.MaxScore += lesson.MaxScore
	}
	return report
}

// Overall is Error if any check is, or else Failed if any is, or else Passed.
func Overall(checks []Check) Status {
	for _, status := range []Status{Error, Failed} {
		if slices.ContainsFunc(checks, func(c Check) bool { return c.Status == status }) {
			return status
		}
	}
	return Passed
}

// FirstProblem returns the first check that failed or could not be judged.
func FirstProblem(checks []Check) (Check, bool) {
	for _, check := range checks {
		if check.Status == Failed || check.Status == Error {
			return check, true
		}
	}
	return Check{}, false
}
