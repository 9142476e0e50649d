package script

import (
	"testing"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/model/state"
)

func TestALostLeaseIsNeverTheAnswersFault(t *testing.T) {
	crash := func(lastWords string) Outcome {
		return Outcome{Failure: &Failure{Crashed: true}, State: &state.State{Program: state.Program{Log: []string{"starting", lastWords}}}}
	}
	deposed := crash(`ERROR setup problem running manager {"error": "leader election lost"}`)
	for name, test := range map[string]struct {
		runs               []Outcome
		fails, environment bool
	}{
		"lost once":         {runs: []Outcome{deposed, {}}},
		"lost, then panics": {runs: []Outcome{deposed, crash("panic: nil map")}, fails: true},
		"lost each time":    {runs: []Outcome{deposed, deposed, deposed}, environment: true},
	} {
		runs := 0
		outcome, err := undisturbed(t.Context(), func() (Outcome, error) {
			runs++
			return test.runs[min(runs, len(test.runs))-1], nil
		})
		if runs != len(test.runs) || (outcome.Failure != nil) != test.fails || (err != nil && fault.KindOf(err) == fault.Environment) != test.environment {
			t.Errorf("%s: %d runs gave %+v, %v", name, runs, outcome.Failure, err)
		}
	}
}
