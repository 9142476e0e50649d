// Package verdict is the result of checking lessons. Its JSON is a promise to scripts.
package verdict

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/cplab/cplab/internal/model/state"
)

// Status is the result of a check or of a lesson.
type Status string

// The statuses.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped" // not reached, or an answer that only the instructor can judge
	Error   Status = "error"   // the environment is at fault, not the answer
)

// The checks that every exercise has, beside its own.
const (
	CheckCompiles = "compiles"
	CheckRuns     = "runs" // no crash, no hang, and no unnamed command that fails
	// CheckReadable is the only check of a submission that could not be read.
	CheckReadable = "readable"
	// CheckUnseen stands for the checks that the students' copy of a pack lacks.
	CheckUnseen = "unseen"
	// QuestionPrefix comes before a question's id in the name of its check.
	QuestionPrefix = "question/"
)

// The checks that the lab makes of a Go exercise. A verdict lists one only if it has failed.
const (
	CheckOwnWork         = "own-work"         // it uses nothing that the lesson puts off limits
	CheckHandlesErrors   = "handles-errors"   // it reports a call that fails, or recovers
	CheckKeepsTheRest    = "keeps-the-rest"   // other fields and other xDS types survive
	CheckSharedUntouched = "shared-untouched" // an informer's store and a published snapshot are only read
)

// Report is the verdict on one workspace.
type Report struct {
	// Workspace is set only where several are graded together.
	Workspace string `json:"workspace,omitempty"`
	// Student and Name are what a submission says of its author.
	Student string `json:"student,omitempty"`
	Name    string `json:"name,omitempty"`
	// Uploader is who a course site says handed it in, or nil.
	Uploader *Uploader `json:"uploader,omitempty"`
	// InDownload keeps a download that has one submission from being reported as a lone one.
	InDownload bool `json:"-"`
	// Unreadable is why nothing in it could be marked. Notes is what else a marker should know.
	Unreadable string   `json:"unreadable,omitempty"`
	Notes      []string `json:"notes,omitempty"`

	// Seed is the secret seed that cplab chose, if a lesson was marked with one.
	Seed int64 `json:"seed,omitempty"`
	// Unmarked lists the lessons that the environment kept from being judged. If there
	// are any, Score is no mark.
	Unmarked []string `json:"unmarked,omitempty"`

	Score    float64  `json:"score"`
	MaxScore float64  `json:"max_score"`
	Lessons  []Lesson `json:"lessons"`
}

// Site is a course site whose downloads and sheets cplab reads.
type Site string

// The sites.
const (
	Moodle Site = "moodle"
	Canvas Site = "canvas"
)

// Uploader is a student, as a site names their files in a download.
type Uploader struct {
	Site Site `json:"site"`
	// ID is Moodle's participant id, which differs between assignments, or Canvas's user id.
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Lesson is the verdict on one lesson.
type Lesson struct {
	ID       string  `json:"id"`
	Status   Status  `json:"status"`
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
	// Checks has those of the exercise first, and then the questions.
	Checks []Check `json:"checks"`
	// Credit is the part of the exercise's marks that it has earned, from 0 to 1.
	Credit float64 `json:"-"`
	// StagePoints is what a project's stages are worth beside its questions, and otherwise 0.
	StagePoints int `json:"-"`
	// Preview is nil unless the exercise's Checks may hold values of a secret seed, or are
	// Withheld. It is what a student may see in their place, until marks are released.
	Preview []Check `json:"-"`
	// Withheld is whether some of Checks are hidden from students, and so is the Score.
	Withheld bool `json:"-"`
	// Elapsed is how long they took.
	Elapsed time.Duration `json:"-"`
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
	// Stage is the one that it belongs to, in a project.
	Stage string `json:"stage,omitempty"`
	// Diagram is what passed in the schedule that a project did not survive.
	Diagram []state.Event `json:"-"`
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
	report.AddUp()
	return report
}

// AddUp sets the report's scores from those of its lessons.
func (r *Report) AddUp() {
	r.Score, r.MaxScore, r.Unmarked = 0, 0, nil
	for _, lesson := range r.Lessons {
		if lesson.Status == Error {
			r.Unmarked = append(r.Unmarked, lesson.ID)
		}
		r.Score, r.MaxScore = Round(r.Score+lesson.Score), Round(r.MaxScore+lesson.MaxScore)
	}
}

// Round gives a score its two decimal places.
func Round(score float64) float64 { return math.Round(score*100) / 100 }

// Incomplete reports whether the environment kept some lesson from being judged.
func (r Report) Incomplete() bool { return len(r.Unmarked) > 0 }

// Marked reports whether Score is a mark: all the work was read and judged.
func (r Report) Marked() bool { return r.Unreadable == "" && !r.Incomplete() }

// Elapsed is how long the checks took, in all.
func (r Report) Elapsed() (total time.Duration) {
	for _, lesson := range r.Lessons {
		total += lesson.Elapsed
	}
	return total.Round(time.Millisecond)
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
