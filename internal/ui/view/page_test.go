package view

import (
	"testing"

	"github.com/cplab/cplab/internal/model/state"
)

func TestAStepBeginsAtItsOwnCommands(t *testing.T) {
	events := []state.Event{
		{Seq: 1, Source: state.SourceLab, Summary: "watch step"},
		{Seq: 2, Source: state.SourceLab, Summary: "pod delete web-*"},
		{Seq: 3, Source: state.SourceAPI, Summary: "DELETE pods/web-1  200"},
		{Seq: 4, Source: state.SourceLab, Summary: "watch step"},
	}
	for _, test := range []struct {
		commands []string
		want     int64
	}{
		{nil, 0},
		{[]string{"watch step"}, 4},
		{[]string{"pod delete 'web-*'", "index query testmodes bar", "watch step", "why web-1"}, 2},
		{[]string{"index query testmodes bar"}, 5},
	} {
		if got := firstEventOf(test.commands, events); got != test.want {
			t.Errorf("%q began at event %d, want %d", test.commands, got, test.want)
		}
	}
}
