package tui

import (
	"slices"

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
	return append([]string{"", title, ""}, around(draw.Indent(" ", view.Lessons(l.entries, width-2)), l.selected, height-3)...)
}

func (l *lessonList) press(key string) bool {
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
	if m.Tutor != nil {
		rows = [][]string{
			{"enter", i18n.T("go on; on a long page, read on first")},
			{"← →", i18n.T("a page back or on; the lab is rebuilt to match")},
			{"a-d 1-9", i18n.T("choose an answer")},
			{"e", i18n.T("open the exercise in $EDITOR; any save is checked")},
			{"h", i18n.T("the next hint")},
			{"s", i18n.T("show me one way to reach a goal")},
			{"r", i18n.T("return to the step after improvising, or check again")},
			{"l", i18n.T("the lesson list")},
		}
	}
	if m.Present {
		rows = append(rows, []string{"PgDn PgUp", i18n.T("on and back, as a clicker sends them")}, []string{"Home", i18n.T("restart the lesson")})
	}
	rows = append(rows,
		[]string{"tab", i18n.T("the next live view")},
		[]string{"t", i18n.T("the timeline, where enter opens an event")},
		[]string{":", i18n.T("type lab commands")},
		[]string{"w", i18n.T("why is something waiting or stale?")},
		[]string{"/ [ ]", i18n.T("filter a large store, and page through it")},
		[]string{"↑ ↓ PgUp PgDn", i18n.T("scroll")},
		[]string{"F1-F7", i18n.T("the same as ? h e w r : l, for when an input method is on")},
		[]string{"q Ctrl-C", i18n.T("quit")},
	)
	return draw.Table(width, rows...)
}
