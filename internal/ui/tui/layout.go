package tui

import (
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/model/verdict"
	"github.com/cplab/cplab/internal/ui/view"
)

const (
	minWidth, minHeight = 60, 16
	// From wideWidth up, the text stays beside the picture.
	wideWidth    = 136
	tallHeight   = 32
	pictureWidth = 78
	widestText   = 88
	// timelineRoom is the least spare height that is worth filling with events.
	timelineRoom = 6
)

func (m *model) View() string {
	if m.width < minWidth || m.height < minHeight {
		return strings.Join(draw.Wrap(i18n.T("Enlarge this window to 80x24, or use cplab learn --plain."), max(m.width, 1), draw.Plain), "\n")
	}
	width := m.width - 2
	if m.Present {
		width = min(width, stageWidth)
	}
	margin := strings.Repeat(" ", (m.width-width)/2)
	bottom := append(m.statusLines(width), m.footer(width))
	height := m.height - 1 - len(bottom)
	body := m.body(width, height)
	body = append(body, make([]string, max(height-len(body), 0))...)

	lines := slices.Concat([]string{m.header(width)}, body[:height], bottom)
	for i, line := range lines {
		lines[i] = draw.Backdrop(margin+draw.Cut(line, width), m.width)
	}
	return draw.Signs(strings.Join(lines, "\n"))
}

func (m *model) header(width int) string {
	title := draw.Strong(m.Title)
	if m.page.Lesson != "" {
		if title = draw.Strong(m.page.Lesson); m.page.Step > 0 {
			title += "  " + i18n.T("step %d/%d", m.page.Step, m.page.Steps)
		}
		if m.page.SkipTo != "" {
			title += "  " + draw.Notable(i18n.T("extra"))
		}
	}
	return draw.Spread(title, m.tabLine(width-draw.Width(title)-2), width)
}

// tabLine names as many tabs as fit, from the current one on.
func (m *model) tabLine(width int) string {
	tabs := m.tabs()
	current := slices.Index(tabs, m.currentTab())
	labels := make([]string, len(tabs))
	for i, tab := range tabs {
		if tab == lessonTab && m.page.Free {
			tab = i18n.T("goals")
		} else if tab == lessonTab {
			tab = i18n.T("lesson")
		}
		if labels[i] = draw.Dim(tab); i == current {
			labels[i] = draw.Selected("[" + tab + "]")
		}
	}
	for ; current > 0 && draw.Width(strings.Join(labels, " ")) > width; current-- {
		labels = labels[1:]
	}
	line := strings.Join(labels, " ")
	for shown := len(labels) - 1; shown > current && draw.Width(line) > width; shown-- {
		line = strings.Join(labels[:shown], " ") + draw.Dim(" …")
	}
	return line
}

func (m *model) footer(width int) string {
	if m.prompt.open {
		return m.prompt.line(width)
	}
	return draw.Dim(m.footerKeys())
}

// statusLines go above the footer: what is being waited for, and what needs saying.
func (m *model) statusLines(width int) []string {
	var lines []string
	if m.prompt.open && m.overlay == nil {
		lines = m.prompt.outputLines(m.goalAdvice(), width)
	} else if m.prompt.open {
		lines = []string{draw.Dim(m.overlay.keys())}
	}
	lines = append(lines, m.verdictLine(width)...)
	if notice := draw.Wrap(m.page.Notice, width, draw.Notable); len(notice) > 0 {
		lines = append(lines, notice[:min(len(notice), 3)]...)
	}
	if m.Tutor != nil && m.Tutor.Improvised() && !m.prompt.open {
		lines = append(lines, draw.Notable(i18n.T("You have changed the lab. Press r to return to the step.")))
	}
	waiting := []string{m.page.Busy}
	if m.prompt.running {
		waiting = append(waiting, i18n.T("running the command"))
	}
	if m.Progress != nil {
		waiting = append(waiting, m.Progress())
	}
	if waiting = slices.DeleteFunc(waiting, func(what string) bool { return what == "" }); len(waiting) > 0 {
		lines = append(lines, draw.Code(string(`|/-\`[m.ticks%4])+" "+strings.Join(waiting, ": ")))
	}
	return lines
}

// verdictLine keeps a save's verdict in view on the other tabs.
func (m *model) verdictLine(width int) []string {
	if m.page.Kind != page.Verdict || m.page.Checks == nil || m.currentTab() == lessonTab && m.overlay == nil {
		return nil
	}
	if problem, found := verdict.FirstProblem(m.page.Checks); found {
		problem.Message, _, _ = strings.Cut(problem.Message, "\n")
		lines := view.Problem(problem, width)
		return lines[:min(len(lines), 2)]
	}
	return []string{draw.Good("✓ " + i18n.T("The exercise passes."))}
}

// sideBySide reports whether the text stays beside the picture.
func (m *model) sideBySide() bool { return m.Tutor != nil && !m.Present && m.width >= wideWidth }

func (m *model) textWidth() int { return min(m.width-2-pictureWidth-3, widestText) }

func (m *model) body(width, height int) []string {
	if m.overlay != nil {
		return m.overlay.lines(width, height)
	}
	if m.Notes != nil && m.currentTab() == lessonTab {
		return m.notesPane(width, height)
	}
	if !m.sideBySide() {
		return m.mainPane(width, height, false)
	}
	const gutter = " │ "
	textWidth := m.textWidth()
	left := m.textPane(textWidth, height)
	right := m.mainPane(width-textWidth-3, height, true)
	lines := make([]string, height)
	for i := range lines {
		left, right = append(left, ""), append(right, "")
		lines[i] = draw.Fit(left[i], textWidth) + draw.Dim(gutter) + right[i]
	}
	return lines
}

// textPane is the wide layout's left side. It scrolls only when the picture does not.
func (m *model) textPane(width, height int) []string {
	text := m.page
	if m.page.ShowsPicture() {
		text.Hints = nil // they are under the picture
	}
	lines := append([]string{""}, view.TextIn(text, m.cursor, width, height-1)...)
	if m.page.ShowsPicture() || m.currentTab() != lessonTab {
		return new(scroller).window(lines, height)
	}
	return m.scroll.window(lines, height)
}

// mainPane is the whole body, or the wide layout's right side.
func (m *model) mainPane(width, height int, besideText bool) []string {
	var lines []string
	scroll := &m.scroll
	switch tab := m.currentTab(); {
	case tab == view.Timeline:
		return m.timeline.lines(m.state.Events, width, height)
	case tab == view.Log:
		if !scroll.more() { // it follows the end, until the reader scrolls away from it
			scroll.toEnd()
		}
		return scroll.window(view.Draw(tab, m.state, width), height)
	case tab != lessonTab:
		lines = draw.Stack(view.Crash(m.state, width), view.Draw(m.focused(tab), m.state, width))
		if m.Tutor == nil && m.Notes == nil && len(m.state.Events) == 0 {
			lines = draw.Stack(lines, draw.Markdown(i18n.T("Press `:` and type `help`. From another terminal, use `cplab do`, or kubectl after `eval \"$(cplab env)\"`."), width))
		}
	case m.page.ShowsPicture():
		// A picture's gaps give way before it scrolls.
		if lines = view.Picture(m.shownPage(), m.state, width); m.page.Goal != nil || m.page.Kind == page.See {
			lines = withoutGaps(lines, len(lines)-height)
		}
	case besideText || m.prompt.open:
		lines, scroll = view.Draw(m.page.View, m.state, width), new(scroller)
		if before := m.page.Kind == page.Read && m.page.Step > 0 || m.page.Kind == page.Predict || m.page.Kind == page.Task; before && len(lines) > 0 && !m.Tutor.Improvised() {
			lines = draw.Stack([]string{draw.Dim(i18n.T("Before this step:"))}, lines)
		}
	default:
		return m.scroll.window(padded(view.TextIn(m.page, m.pointer(), min(width, widestText), height), height), height)
	}
	if m.currentTab() == lessonTab {
		m.pointedTo = view.Mentioned(strings.Join(lines, "\n"))
	}
	// On a small screen, a lesson's picture is clearer by itself.
	if lines = scroll.window(padded(lines, height), height); m.Present || m.Tutor != nil && m.height < tallHeight {
		return lines
	}
	return withEvents(lines, m.state.Events, width, height)
}

// pointer is the choice to point at. A class that is voting is not nudged towards one.
func (m *model) pointer() int {
	if m.Present && m.cursor == 0 {
		return m.page.Chosen
	}
	return m.cursor
}

// shownPage drops the page's words for its picture once they may no longer be true of it.
func (m *model) shownPage() page.Page {
	shown := m.page
	if m.Tutor.Improvised() {
		shown.Headline, shown.Caption, shown.Result, shown.Checks, shown.Right = "", "", "", nil, false
		shown.Commands = nil
	}
	return shown
}

// focused keeps the lesson's focus when a tab is the lesson's own view.
func (m *model) focused(tab string) string {
	if strings.HasPrefix(m.page.View, tab+" ") {
		return m.page.View
	}
	return tab
}

// withoutGaps drops up to so many blank lines, from the end.
func withoutGaps(lines []string, count int) []string {
	for i := len(lines) - 1; i >= 0 && count > 0; i-- {
		if lines[i] == "" {
			lines, count = slices.Delete(lines, i, i+1), count-1
		}
	}
	return lines
}

// padded leaves a line under the header, if there is one to spare.
func padded(lines []string, height int) []string {
	if len(lines) < height {
		return append([]string{""}, lines...)
	}
	return lines
}

func withEvents(lines []string, events []state.Event, width, height int) []string {
	room := height - len(lines) - 2
	if room < timelineRoom || len(events) == 0 {
		return lines
	}
	rule := draw.Dim(draw.Cut("── timeline "+strings.Repeat("─", max(width-12, 0)), width))
	return slices.Concat(lines, []string{"", rule}, view.Events(events[max(0, len(events)-room):], width))
}
