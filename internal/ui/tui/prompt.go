package tui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/google/shlex"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/control"
)

// outputHeight is the most that a command's output may take from the picture.
// Anything longer opens in a pager.
const outputHeight = 5

// prompt is where the learner types lab commands.
type prompt struct {
	open    bool
	running bool
	input   textinput.Model
	history []string
	recall  int // the place in history being shown; len(history) is a new line
	output  outputMsg
	pending [][]string
}

func newPrompt() prompt {
	input := textinput.New()
	input.Prompt = ": "
	input.Cursor.SetMode(cursor.CursorStatic)
	return prompt{input: input}
}

func (p *prompt) show() tea.Cmd {
	p.open, p.recall = true, len(p.history)
	p.output = outputMsg{text: i18n.T("help lists the commands. tab completes, ↑ recalls, esc closes.")}
	return p.input.Focus()
}

func (p *prompt) line(width int) string {
	p.input.Width = width - 3
	return p.input.View()
}

func (p *prompt) set(line string) {
	p.input.SetValue(line)
	p.input.CursorEnd()
}

func (o outputMsg) lines(width int) []string {
	lines := draw.Wrap(o.text, width, draw.Plain)
	if o.err != nil {
		lines = append(lines, draw.Wrap(o.err.Error(), width, draw.Bad)...)
	}
	return lines
}

// outputLines sets the output under a rule, which may carry advice.
func (p *prompt) outputLines(advice string, width int) []string {
	lines := p.output.lines(width)
	if advice != "" {
		advice = draw.Dim("── ") + draw.Notable(advice) + " "
	}
	rule := advice + draw.Dim(strings.Repeat("─", max(width-draw.Width(advice), 0)))
	return append([]string{rule}, lines[:min(len(lines), outputHeight)]...)
}

func (m *model) showOutput(output outputMsg) {
	m.prompt.running, m.prompt.output = false, output
	if m.page.Goal != nil {
		m.scroll = scroller{} // the goal, which may just have been reached, is at the top
	}
	if output.paged || len(output.lines(max(m.width-2, minWidth))) > outputHeight || !m.prompt.open && output.err != nil {
		m.prompt.output = outputMsg{}
		m.overlay = &pager{title: output.title, draw: output.lines}
	}
}

func (m *model) pressInPrompt(msg tea.KeyMsg) (cmd tea.Cmd) {
	p := &m.prompt
	switch msg.Type {
	case tea.KeyEsc:
		p.open = false
	case tea.KeyEnter:
		return m.submit()
	case tea.KeyTab:
		m.complete()
	case tea.KeyPgUp, tea.KeyPgDown:
		m.scroll.press(msg.String())
	case tea.KeyF2:
		m.sayAtGoal("hint")
	case tea.KeyUp:
		if p.recall > 0 {
			p.recall--
			p.set(p.history[p.recall])
		}
	case tea.KeyDown:
		if p.recall = min(p.recall+1, len(p.history)); p.recall < len(p.history) {
			p.set(p.history[p.recall])
		} else {
			p.set("")
		}
	default:
		p.input, cmd = p.input.Update(msg)
	}
	return cmd
}

func (m *model) submit() tea.Cmd {
	p := &m.prompt
	// Pages print a command after the colon that opens the prompt.
	line := strings.TrimSpace(strings.TrimLeft(p.input.Value(), " :："))
	if m.page.Goal != nil && m.sayAtGoal(line) {
		p.set("")
		return nil
	}
	if line == "" {
		p.open = false
		return nil
	}
	args, err := shlex.Split(line)
	if err != nil {
		p.output = outputMsg{err: i18n.Errorf("a quote is not closed in: %s", line)}
		return nil
	}
	p.history = append(slices.DeleteFunc(p.history, func(earlier string) bool { return earlier == line }), line)
	p.recall = len(p.history)
	p.set("")
	if m.overlay = nil; len(args) == 0 || m.sayToScreen(args) {
		return nil
	}
	return m.enqueue(args)
}

func (m *model) enqueue(args []string) tea.Cmd {
	m.prompt.pending = append(m.prompt.pending, args)
	return m.runPending()
}

// runPending starts the next command once the one before it has finished, so that
// commands typed ahead run in order.
func (m *model) runPending() tea.Cmd {
	p := &m.prompt
	if p.running || len(p.pending) == 0 {
		return nil
	}
	args := p.pending[0]
	p.pending = p.pending[1:]
	return m.run(args, false)
}

func (m *model) run(args []string, paged bool) tea.Cmd {
	m.prompt.running = true
	return func() tea.Msg {
		text, err := m.Lab.Do(m.ctx, control.Command{Args: args, Dir: m.Dir})
		if name := strings.TrimSpace(text); args[0] == "edit" && len(args) == 2 && !strings.HasPrefix(args[1], "-") && err == nil {
			return editMsg{name}
		}
		if text == "" && err == nil {
			text = i18n.T("done")
		}
		return outputMsg{title: strings.Join(args, " "), text: text, err: err, paged: paged}
	}
}

// complete extends the last word as far as every candidate agrees, and lists them.
func (m *model) complete() {
	p := &m.prompt
	line := p.input.Value()
	start := strings.LastIndex(line, " ") + 1
	candidates, err := m.candidates(append(strings.Fields(line[:start]), line[start:]))
	if p.output = (outputMsg{err: err}); len(candidates) == 0 {
		return
	}
	common := []rune(candidates[0] + " ")
	for _, candidate := range candidates {
		for !strings.HasPrefix(candidate+" ", string(common)) {
			common = common[:len(common)-1]
		}
	}
	p.set(line[:start] + string(common))
	if len(candidates) > 1 {
		p.output.text = strings.Join(candidates, "  ")
	}
}
