package tui

import (
	"math"
	"slices"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
)

// scroller shows part of something that is too tall. It learns the sizes when it
// is drawn, so it needs no care on a resize.
type scroller struct{ offset, total, height int }

func (s *scroller) window(lines []string, height int) []string {
	s.total, s.height = len(lines), height
	s.offset = max(min(s.offset, s.total-height), 0)
	shown := slices.Clone(lines[s.offset:min(s.offset+height, s.total)])
	if s.more() && len(shown) > 0 {
		shown[len(shown)-1] = draw.Notable(i18n.T("↓ more"))
	}
	return shown
}

func (s *scroller) more() bool { return s.offset < s.total-s.height }

func (s *scroller) toEnd() { s.offset = math.MaxInt32 }

func (s *scroller) press(key string) (handled bool) {
	by, handled := movement(key, s.height-2, s.total)
	s.offset = max(min(s.offset+by, s.total-s.height), 0)
	return handled
}

// movement is how many lines a key moves by.
func movement(key string, pageSize, total int) (by int, ok bool) {
	by, ok = map[string]int{
		"up": -1, "k": -1, "down": 1, "j": 1, "pgup": -pageSize, "pgdown": pageSize, "home": -total, "end": total,
	}[key]
	return by, ok
}

// around returns the lines that fit in height, with the selected one among them and marked.
func around(lines []string, selected, height int) []string {
	first := max(min(selected-height/2, len(lines)-height), 0)
	var shown []string
	for i := first; i < min(first+height, len(lines)); i++ {
		if i == selected {
			shown = append(shown, draw.Selected(">")+lines[i])
		} else {
			shown = append(shown, " "+lines[i])
		}
	}
	return shown
}
