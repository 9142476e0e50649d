package tui

import (
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/control"
	"github.com/cplab/cplab/internal/ui/view"
)

// sayToScreen carries out the prompt's words that are about the screen, not the lab.
func (m *model) sayToScreen(args []string) (handled bool) {
	switch rest := strings.Join(args[1:], " "); {
	case args[0] == "view":
		m.prompt.output = m.chooseView(rest)
	case args[0] == "glossary" && rest == "":
		m.overlay = m.glossaryPager()
	case args[0] == "glossary":
		terms, err := m.Glossary.Find(rest)
		if m.prompt.output = (outputMsg{err: err}); err == nil {
			m.overlay = &pager{title: i18n.T("Glossary"), draw: func(width int) []string { return view.Terms(terms, width) }}
		}
	default:
		return false
	}
	return true
}

// candidates lists what the last of args could become.
func (m *model) candidates(args []string) ([]string, error) {
	beginning := func(words []string) []string {
		return slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, args[len(args)-1]) })
	}
	switch {
	case len(args) == 2 && args[0] == "view":
		return beginning(view.For(m.state)), nil
	case len(args) == 2 && args[0] == "glossary":
		return beginning(m.Glossary.Names()), nil
	}
	words, err := m.Lab.Complete(m.ctx, control.Command{Args: args, Dir: m.Dir})
	if len(args) == 1 {
		words = append(words, beginning([]string{"glossary", "view"})...)
	}
	return words, err
}

// glossaryPager leads with the terms of the page.
func (m *model) glossaryPager() *pager {
	used, rest := m.Glossary.Split(m.page.Words())
	return &pager{title: i18n.T("Glossary"), draw: func(width int) []string {
		width = min(width, widestText)
		if len(used) == 0 {
			return view.Terms(rest, width)
		}
		return slices.Concat([]string{draw.Notable(i18n.T("On this page"))}, view.Terms(used, width),
			[]string{"", draw.Notable(i18n.T("Elsewhere in the course"))}, view.Terms(rest, width))
	}}
}
