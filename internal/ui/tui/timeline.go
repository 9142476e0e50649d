package tui

import (
	"cmp"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/ui/view"
)

// timeline is the pane that lists events.
type timeline struct {
	selected int64 // an event's number, or 0 to follow the newest
	height   int
}

func (t *timeline) index(events []state.Event) int {
	if i := slices.IndexFunc(events, func(e state.Event) bool { return e.Seq >= t.selected }); i >= 0 && t.selected != 0 {
		return i
	}
	return len(events) - 1
}

func (t *timeline) lines(events []state.Event, width, height int) []string {
	if t.height = height; len(events) == 0 {
		return []string{"", draw.Dim(i18n.T("Nothing has happened yet."))}
	}
	return around(view.Events(events, width-1), t.index(events), height)
}

func (m *model) pressInTimeline(key string) (_ tea.Cmd, handled bool) {
	events := m.state.Events
	if len(events) == 0 {
		return nil, false
	}
	at := m.timeline.index(events)
	if by, moves := movement(key, m.timeline.height-2, len(events)); moves {
		if m.timeline.selected = 0; at+by < len(events)-1 {
			m.timeline.selected = events[max(at+by, 0)].Seq
		}
		return nil, true
	}
	if key != "enter" {
		return nil, false
	}
	event := events[at]
	return func() tea.Msg {
		detail, err := m.Lab.Detail(m.ctx, event.Seq)
		title := fmt.Sprintf("%d  %s  %s", event.Seq, event.Time.Format("15:04:05.000"), cmp.Or(event.Actor, event.Source))
		return outputMsg{title: title, text: event.LocalSummary() + "\n\n" + detail, err: err, paged: true}
	}, true
}
