// Package tui is the terminal interface. It draws a lab's state and a lesson's
// pages, and acts on both through interfaces; it knows nothing of gRPC or Kubernetes.
package tui

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/glossary"
	"github.com/cplab/cplab/internal/model/control"
	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/ui/view"
)

// Options is what the TUI shows.
type Options struct {
	Lab control.Lab
	// Tutor is nil for a lab that has no lesson.
	Tutor page.Tutor
	// Title and View stand in for a lesson's.
	Title, View string
	// Progress describes slow work in the background, or returns "". It may be nil.
	Progress func() string
	// Present shows one picture at a time, and gives PgUp and PgDn to a clicker.
	Present bool
	// Notes, unless it is nil, fetches the page of a lesson that is being presented.
	Notes func(context.Context) (page.Page, error)
	// Glossary is the course's terms.
	Glossary glossary.Glossary
	// Dir is the folder against which the prompt's file names resolve.
	Dir string
}

// Run shows the TUI until the user quits or ctx ends, and restores the terminal.
func Run(ctx context.Context, options Options, in io.Reader, out io.Writer) error {
	running, stop := context.WithCancel(ctx)
	defer stop()
	m := newModel(running, options)
	program := tea.NewProgram(m, tea.WithAltScreen(), tea.WithoutSignalHandler(), tea.WithInput(in), tea.WithOutput(out))
	// With tea.WithContext it would be killed, which closes the input while that is being read.
	defer context.AfterFunc(ctx, program.Quit)()
	_, err := program.Run()
	if ctx.Err() != nil && !errors.Is(err, tea.ErrProgramPanic) {
		return nil
	}
	return errors.Join(err, m.err)
}

const (
	// redrawGap bounds how often a busy lab is redrawn, which keeps the keys responsive.
	redrawGap = 40 * time.Millisecond
	// streamGap is added to it for each stream, so that watching a fleet does not slow it down.
	streamGap = 250 * time.Microsecond
	tickGap   = 200 * time.Millisecond
)

type (
	stateMsg  struct{ *state.State }
	labEndMsg struct{ err error }
	pageMsg   struct{}
	tickMsg   struct{}
	// editMsg names a file that the lab has made ready to edit.
	editMsg struct{ name string }
	// outputMsg is the result of a lab command, or an event's full message.
	outputMsg struct {
		title, text string
		err         error
		paged       bool // to be shown whole, however short
	}
)

type model struct {
	Options
	ctx           context.Context
	err           error
	width, height int

	state *state.State
	page  page.Page
	ticks int

	tab      string // a view's name, or lessonTab
	scroll   scroller
	cursor   int // among the page's choices
	timeline timeline
	prompt   prompt
	overlay  overlay // nil if none is open

	chosenTabs []string // the views that were asked for by name
	pointedTo  []string // and those that the page's picture names
	goingBack  bool     // the last key turned a page back
	passedOver bool     // this page is being skipped
}

// lessonTab is the tab that shows the lesson's page.
const lessonTab = ""

func newModel(ctx context.Context, options Options) *model {
	m := &model{Options: options, ctx: ctx, state: &state.State{}, prompt: newPrompt(), tab: options.View}
	if m.Tutor != nil {
		m.page, _ = m.Tutor.Page()
		m.tab = lessonTab
	}
	return m
}

func (m *model) Init() tea.Cmd {
	return tea.Batch(m.awaitState(0), func() tea.Msg { return pageMsg{} }, tick(), m.awaitNotes())
}

func tick() tea.Cmd { return tea.Tick(tickGap, func(time.Time) tea.Msg { return tickMsg{} }) }

func (m *model) awaitState(seen int64) tea.Cmd {
	return tea.Tick(redrawGap+time.Duration(len(m.state.Streams))*streamGap, func(time.Time) tea.Msg {
		current, err := m.Lab.State(m.ctx, seen)
		if err != nil {
			return labEndMsg{err}
		}
		return stateMsg{current}
	})
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.KeyMsg:
		return m, m.press(msg)
	case stateMsg:
		m.state = msg.State
		return m, m.awaitState(msg.Revision)
	case labEndMsg:
		m.err = msg.err
		return m, tea.Quit
	case pageMsg:
		return m, m.refreshPage()
	case notesMsg:
		if msg.ID != m.page.ID {
			m.scroll = scroller{}
		}
		m.page = msg.Page
		return m, m.awaitNotes()
	case tickMsg:
		m.ticks++
		return m, tick()
	case editMsg:
		path := msg.name
		if !filepath.IsAbs(path) {
			path = filepath.Join(m.Dir, path)
		}
		return m, edit([]string{path}, outputMsg{text: i18n.T("Commands can now name %s.", msg.name)})
	case outputMsg:
		m.showOutput(msg)
		return m, m.runPending()
	}
	return m, nil
}

// refreshPage takes the tutor's page, and waits for the next.
func (m *model) refreshPage() tea.Cmd {
	if m.Tutor == nil {
		return nil
	}
	changed := m.takePage()
	m.passOver()
	return func() tea.Msg {
		select {
		case <-changed:
			return pageMsg{}
		case <-m.ctx.Done():
			return nil
		}
	}
}

func (m *model) takePage() <-chan struct{} {
	current, changed := m.Tutor.Page()
	switch {
	case current.ID != m.page.ID:
		m.tab, m.scroll, m.cursor = lessonTab, scroller{}, max(current.Chosen, 0)
	case len(current.Hints) > len(m.page.Hints) || current.Result != m.page.Result && current.Kind == page.Question:
		m.scroll.toEnd()
	case current.Checks == nil && m.page.Checks != nil:
		m.scroll = scroller{}
	}
	if current.Lesson != m.page.Lesson {
		m.chosenTabs = nil
	}
	arrived := current.ID != m.page.ID
	if arrived {
		m.passedOver, m.pointedTo = false, nil
	}
	left := arrived && m.page.Goal != nil
	if m.page = current; left {
		m.prompt.open = false
	}
	if arrived && current.Goal != nil && !m.Present {
		m.prompt.set("")
		m.openPrompt()
	}
	return changed
}

// passOver skips a step's text where the next page has that text too, beside the picture
// that it describes. Alone, it would stand beside the picture from before.
func (m *model) passOver() {
	if !m.page.Prelude || m.page.Busy != "" || m.page.Notice != "" || m.passedOver || !m.sideBySide() ||
		len(view.Text(m.page, 0, m.textWidth())) > m.height-4 {
		return
	}
	switch m.passedOver = true; {
	case !m.goingBack:
		m.Tutor.Next()
	case m.page.Step > 1:
		m.Tutor.Back()
	}
}
