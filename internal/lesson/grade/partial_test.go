package grade_test

import (
	"testing"

	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/grade"
	"github.com/cplab/cplab/internal/model/verdict"
)

func TestCredit(t *testing.T) {
	shared := course.Terms{Shares: map[string]float64{"small": 1, "large": 3}}
	statuses := map[rune]verdict.Status{'+': verdict.Passed, 'x': verdict.Failed, '-': verdict.Skipped, '!': verdict.Error}
	for _, test := range []struct {
		terms   course.Terms
		results string // of runs, guard, small and large
		want    float64
	}{
		{course.Terms{}, "++++", 1},
		{course.Terms{}, "+++x", 0},
		{course.Terms{}, "x+++", 0},
		{shared, "++++", 1},
		{shared, "++x+", 0.75},
		{shared, "x++-", 0.25},
		{shared, "+x++", 0},
		{shared, "x-++", 0},
		{shared, "!++-", 0},
		{course.Terms{Shares: shared.Shares, Unseen: new(4.0)}, "++++", 0.5},
	} {
		var checks []verdict.Check
		for i, result := range test.results {
			checks = append(checks, verdict.Check{Name: []string{verdict.CheckRuns, "guard", "small", "large"}[i], Status: statuses[result]})
		}
		if got := grade.Credit(test.terms, checks); got != test.want {
			t.Errorf("%s on %+v: got %g, want %g", test.results, test.terms, got, test.want)
		}
	}
}
