package tui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/ui/view"
)

// overlay is a pane that covers the body until it is closed.
type overlay interface {
	lines(width, height int) []string
	// press handles a key, and reports whether the overlay stays open.
	press(key string) bool
	keys() string
}

// pager shows a text of any length.
type pager struct {
	title  string
	draw   func(width int) []string
	scroll scroller
	// passesKeys closes it on any key that is not its own, and lets that key act.
	passesKeys bool
}

func (p *pager) lines(width, height int) []string {
	return append([]string{"", draw.Strong(draw.Safe(p.title))}, p.scroll.window(p.draw(width), height-2)...)
}

func (p *pager) press(key string) bool {
	if key == " " || key == "enter" && p.scroll.more() {
		key = "pgdown"
	}
	p.scroll.press(key)
	return key != "enter"
}

func (*pager) keys() string { return i18n.T("↑↓ scroll  esc close") }

// readsOverlay reports whether a key is for the overlay, though the prompt is open below it.
// All else is typing, which a long output such as help must not swallow.
func (m *model) readsOverlay(msg tea.KeyMsg) bool {
	key := msg.String()
	return m.overlay != nil && (slices.Contains([]string{"up", "down", "pgup", "pgdown", "esc"}, key) ||
		m.prompt.input.Value() == "" && slices.Contains([]string{"enter", " ", "home", "end", "q"}, key))
}

// pressInOverlay reports whether the key should act on the screen beneath as well.
func (m *model) pressInOverlay(key string) (passed bool) {
	shown, isPager := m.overlay.(*pager)
	_, moves := movement(key, 0, 0)
	switch {
	case key == "esc" || key == "q":
	case isPager && key == ":":
		return true // it stays, to be read while typing
	case isPager && shown.passesKeys && !moves && !slices.Contains([]string{"enter", " ", "?"}, key):
		passed = true
	case m.overlay.press(key):
		return false
	}
	m.overlay = nil
	return passed
}

// lessonList shows the course and the learner's progress.
type lessonList struct {
	tutor    page.Tutor
	entries  []page.Entry
	selected int
	height   int
}

func newLessonList(tutor page.Tutor, current string) *lessonList {
	entries := tutor.Lessons()
	return &lessonList{tutor: tutor, entries: entries, selected: max(slices.IndexFunc(entries, func(e page.Entry) bool { return e.ID == current }), 0)}
}

func (l *lessonList) lines(width, height int) []string {
	l.height = height
	passed := 0
	for _, entry := range l.entries {
		if entry.Status == "passed" {
			passed++
		}
	}
	title := draw.Strong(i18n.T("Lessons: %d of %d passed", passed, len(l.entries)))
	lines, rows := view.Lessons(l.entries, width-2)
	if len(rows) == 0 {
		return []string{"", title}
	}
	return append([]string{"", title, ""}, around(draw.Indent(" ", lines), rows[l.selected], height-3)...)
}

func (l *lessonList) press(key string) bool {
	if len(l.entries) == 0 {
		return false
	}
	if key == "enter" {
		l.tutor.Open(l.entries[l.selected].ID)
	}
	by, _ := movement(key, l.height-4, len(l.entries))
	l.selected = min(max(l.selected+by, 0), len(l.entries)-1)
	return key != "enter" && key != "l"
}

func (*lessonList) keys() string { return i18n.T("↑↓ select  enter open  esc close") }

func (m *model) help(width int) []string {
	var rows [][]string
	if m.page.Free {
		rows = [][]string{
			{"a-d 1-9", i18n.T("choose something to try")},
			{"h", i18n.T("the next hint")},
			{"s", i18n.T("show me one way to reach a goal")},
			{"←", i18n.T("back to the things to try")},
		}
	} else if m.Tutor != nil {
		rows = [][]string{
			{"enter", i18n.T("go on; on a long page, read on first")},
			{"← →", i18n.T("a page back or on; the lab is rebuilt to match")},
			{"a-d 1-9", i18n.T("choose an answer")},
			{"e", i18n.T("open the exercise in $EDITOR; any save is checked")},
			{"h", i18n.T("the next hint")},
			{"s", i18n.T("show me one way to reach a goal")},
			{"r", i18n.T("return to the step after improvising, or check again")},
			{"l", i18n.T("the lesson list")},
			{"n", i18n.T("skip an extra lesson")},
		}
	}
	if m.Present {
		rows = append(rows, []string{"PgDn PgUp", i18n.T("on and back, as a clicker sends them")}, []string{"Home", i18n.T("restart the lesson")})
	}
	rows = append(rows,
		[]string{"tab", i18n.T("the next live view")},
		[]string{"v", i18n.T("any view, by name")},
		[]string{"g", i18n.T("the glossary, with this page's terms first")},
		[]string{"t", i18n.T("the timeline, where enter opens an event")},
		[]string{":", i18n.T("type lab commands")},
		[]string{"w", i18n.T("why is something waiting or stale?")},
		[]string{"/ [ ]", i18n.T("filter a large store, and page through it")},
		[]string{"↑ ↓ PgUp PgDn", i18n.T("scroll")},
		[]string{"F1-F8", i18n.T("the same as ? h e w r : l g, for when an input method is on")},
		[]string{"q Ctrl-C", i18n.T("quit")},
	)
	return draw.Table(width, rows...)
}
