package tui

import (
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/ui/view"
)

// tabs are the few views that the page draws or names, and any that was asked for by name.
// With no page they are all that the lab has.
func (m *model) tabs() []string {
	all := view.For(m.state)
	if m.Tutor == nil && m.Notes == nil {
		return all
	}
	tabs := []string{lessonTab}
	for _, name := range slices.Concat(view.UsedBy(m.page), m.pointedTo, m.chosenTabs, []string{view.Timeline}) {
		if slices.Contains(all, name) && !slices.Contains(tabs, name) {
			tabs = append(tabs, name)
		}
	}
	return tabs
}

// currentTab falls back to the first, since a new lab may lack the tab that was chosen.
func (m *model) currentTab() string {
	if tabs := m.tabs(); !slices.Contains(tabs, m.tab) {
		return tabs[0]
	}
	return m.tab
}

func (m *model) switchTab(by int) {
	tabs := m.tabs()
	m.showTab(tabs[(slices.Index(tabs, m.currentTab())+by+len(tabs))%len(tabs)])
}

func (m *model) showTab(tab string) { m.tab, m.scroll, m.timeline = tab, scroller{}, timeline{} }

// chooseView makes any of the lab's views a tab, and shows it.
func (m *model) chooseView(name string) outputMsg {
	all := view.For(m.state)
	switch {
	case name == "":
		return outputMsg{text: i18n.T("Views: %s", strings.Join(all, " "))}
	case !slices.Contains(all, name):
		return outputMsg{err: fault.Unknown(i18n.T("view"), name, all)}
	}
	m.chosenTabs, m.prompt.open = append(m.chosenTabs, name), false
	m.showTab(name)
	return outputMsg{}
}
