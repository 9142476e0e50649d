package tui

import (
	"slices"
	"testing"

	"github.com/cplab/cplab/internal/model/page"
)

type chooser struct {
	page.Tutor
	chosen []int
}

func (c *chooser) Choose(choice int) { c.chosen = append(c.chosen, choice) }

func TestADigitThatCouldMeanTwoChoicesIsRefused(t *testing.T) {
	for key, want := range map[string][]int{"1": nil, "0": {0}, "b": {1}, "3": {2}} {
		tutor := &chooser{}
		m := &model{Options: Options{Tutor: tutor}, page: page.Page{Choices: []string{"0", "1", "2"}}}
		m.pressInChoices(key)
		if explained := m.overlay != nil; !slices.Equal(tutor.chosen, want) || explained != (want == nil) {
			t.Errorf("%s chose %v, want %v; explained is %t", key, tutor.chosen, want, explained)
		}
	}
}
