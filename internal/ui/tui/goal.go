package tui

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/cplab/cplab/internal/base/i18n"
)

func (m *model) openPrompt() tea.Cmd {
	cmd := m.prompt.show()
	if m.page.Goal != nil {
		m.prompt.output = outputMsg{} // goalAdvice says it in less room
	}
	return cmd
}

// pressAtGoal keeps enter from giving a goal away.
func (m *model) pressAtGoal(key string) (cmd tea.Cmd, handled bool) {
	switch {
	case key == "s":
		return nil, m.sayAtGoal("show me")
	case key != "enter" && key != " ":
		return nil, false
	case m.page.Goal.Open() && !m.Present:
		return m.openPrompt(), true
	case m.page.Busy == "":
		m.Tutor.Next()
	}
	return nil, true
}

// sayAtGoal takes the lines that are meant for the tutor, not the lab.
func (m *model) sayAtGoal(line string) (handled bool) {
	if m.Tutor == nil {
		return false
	}
	m.takePage()
	switch goal := m.page.Goal; {
	case goal == nil:
		return false
	case line == "hint":
		m.Tutor.Hint()
	case line == "show me" && goal.Open(), line == "" && !goal.Open():
		if m.page.Busy == "" && !m.prompt.running {
			m.Tutor.Next()
		}
	case line != "show me":
		return false
	}
	m.tab, m.scroll, m.prompt.output, m.overlay, m.goingBack = lessonTab, scroller{}, outputMsg{}, nil, false
	return true
}

// goalAdvice says what to do next, while the prompt hides the footer.
func (m *model) goalAdvice() string {
	switch goal := m.page.Goal; {
	case goal == nil || m.Tutor == nil:
		return ""
	case goal.Open():
		return i18n.T("Type a lab command, or: help, hint, show me. tab completes, esc closes.")
	case goal.Reached:
		return i18n.T("Press enter to go on.")
	case m.page.Free:
		return i18n.T("Type them, one at a time.")
	}
	return i18n.T("Type them, or press enter to have them run.")
}

// freeKeys is the footer of a free lab.
func (m *model) freeKeys(common string) string {
	switch {
	case m.currentTab() != lessonTab:
		return i18n.T("enter goals  tab next  v any view") + "  " + common
	case m.page.Goal.Open():
		return i18n.T("enter type  h hint  s show me  ← goals") + "  " + common
	case m.page.Goal != nil:
		return i18n.T("enter goals  tab next  v any view") + "  " + common
	}
	return i18n.T("↑↓ enter choose  tab views  q quit") + "  " + common
}
