package tui

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/ui/view"
)

// stageWidth is the most that a presentation uses of a wide screen. The rest is margin.
const stageWidth = 100

// pressOnStage handles a clicker, whose two keys must do the right thing on any page.
func (m *model) pressOnStage(key string) (handled bool) {
	onPage := m.currentTab() == lessonTab
	switch {
	case key == "home":
		m.Tutor.Restart()
	case key != "pgdown" && key != "pgup":
		return false
	case !onPage:
		m.tab, m.scroll = lessonTab, scroller{}
	case key == "pgdown" && m.scroll.more() || key == "pgup" && m.scroll.offset > 0:
		m.scroll.press(key)
	case key == "pgup":
		m.Tutor.Back()
	case m.page.Busy == "":
		m.Tutor.Next()
	}
	return true
}

// notesMsg is the page that a presenter in another process is at.
type notesMsg struct{ page.Page }

func (m *model) awaitNotes() tea.Cmd {
	if m.Notes == nil {
		return nil
	}
	return tea.Tick(tickGap, func(time.Time) tea.Msg {
		current, err := m.Notes(m.ctx)
		if err != nil {
			return labEndMsg{err}
		}
		return notesMsg{current}
	})
}

// notesPane sets the speaker's notes beside or above a mirror of the picture.
func (m *model) notesPane(width, height int) []string {
	if len(m.state.Parts) == 0 && m.page.Lesson == "" {
		return padded(draw.Wrap(i18n.T("Waiting for cplab demo to start in another terminal."), width, draw.Dim), height)
	}
	if m.page.Lesson == "" {
		return draw.Wrap(i18n.T("This lab has no lesson, so there are no notes."), width, draw.Dim)
	}
	if m.width >= wideWidth {
		half := width / 2
		return m.scroll.window(padded(draw.Beside(half, draw.Markdown(m.page.Notes, half-2), view.Draw(m.page.View, m.state, half-1)), height), height)
	}
	return m.scroll.window(padded(draw.Stack(draw.Markdown(m.page.Notes, width), view.Draw(m.page.View, m.state, width)), height), height)
}
