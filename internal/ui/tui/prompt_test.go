package tui

import (
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

func TestNothingTypedIsLost(t *testing.T) {
	word := func(text string) tea.KeyMsg { return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text)} }
	space := tea.KeyMsg{Type: tea.KeySpace, Runes: []rune(" ")}
	for name, shown := range map[string]overlay{"alone": nil, "under a long output": &pager{}, "under the keys": &pager{passesKeys: true}} {
		m := newModel(t.Context(), Options{})
		m.overlay = shown
		for _, key := range []tea.KeyMsg{word(":pod"), space, word("delete"), space, word("up"), space, word("q")} {
			m.press(key)
		}
		if got := m.prompt.input.Value(); got != "pod delete up q" {
			t.Errorf("%s: the prompt has %q", name, got)
		}
	}
}
