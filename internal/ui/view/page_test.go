package view

import (
	"testing"

	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/model/state"
)

func TestAStepBeginsAtItsOwnCommands(t *testing.T) {
	s := &state.State{StepAfter: 1, Events: []state.Event{{Seq: 1}, {Seq: 2}, {Seq: 3}, {Seq: 4}}}
	for _, test := range []struct {
		page page.Page
		want int64
	}{
		{page.Page{Kind: page.Verdict}, 0},
		{page.Page{Kind: page.See, Commands: []string{"watch step"}}, 2},
		{page.Page{Kind: page.Predict, Commands: []string{"watch step"}}, 5},
	} {
		if got := firstEventOf(test.page, s); got != test.want {
			t.Errorf("%+v began at event %d, want %d", test.page, got, test.want)
		}
	}
}
