package tui

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"golang.org/x/text/width"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/ui/view"
)

// functionKeys reach cplab while an input method is taking the letters.
var functionKeys = map[string]string{"f1": "?", "f2": "h", "f3": "e", "f4": "w", "f5": "r", "f6": ":", "f7": "l", "f8": "g"}

func (m *model) press(msg tea.KeyMsg) tea.Cmd {
	if msg.Type == tea.KeyCtrlC {
		return tea.Quit
	}
	// Fast typing arrives as whole words, and the word "delete" has the same name as the key.
	if m.prompt.open && msg.Type == tea.KeyRunes && len(msg.Runes) > 1 {
		msg.Paste = true
	}
	// A goal opens the prompt unasked, which must not trap someone who is leafing through.
	leafing := m.page.Goal != nil && m.prompt.input.Value() == "" && (msg.Type == tea.KeyLeft || msg.Type == tea.KeyRight)
	if m.prompt.open && !leafing && !m.readsOverlay(msg) {
		return m.pressInPrompt(msg)
	}
	// Fast typing arrives as one message, and may begin with the key that opens the prompt.
	if msg.Type == tea.KeyRunes && len(msg.Runes) > 1 {
		if msg.Paste {
			return nil
		}
		first, rest := msg, msg
		first.Runes, rest.Runes = msg.Runes[:1], msg.Runes[1:]
		return tea.Batch(m.press(first), m.press(rest))
	}
	// An input method for Chinese types full-width forms.
	key := strings.ToLower(width.Fold.String(msg.String()))
	key = cmp.Or(functionKeys[key], key)
	if m.overlay != nil {
		if !m.pressInOverlay(key) {
			return nil
		}
	}

	switch key {
	case "q":
		return tea.Quit
	case ":":
		return m.openPrompt()
	case "?":
		m.overlay = &pager{title: i18n.T("Keys"), draw: m.help, passesKeys: true}
	case "g":
		m.overlay = m.glossaryPager()
	case "v":
		cmd := m.prompt.show()
		m.prompt.set("view ")
		m.prompt.output = m.chooseView("")
		return cmd
	case "w":
		return m.run([]string{"why"}, true)
	case "tab":
		m.switchTab(1)
	case "shift+tab":
		m.switchTab(-1)
	case "/", "[", "]":
		return m.browseIndex(key)
	case "t":
		m.tab, m.timeline = view.Timeline, timeline{}
	default:
		clicked := m.Present && (key == "pgup" || key == "pgdown")
		if m.currentTab() == view.Timeline && !clicked {
			if cmd, handled := m.pressInTimeline(key); handled {
				return cmd
			}
		}
		if m.Tutor != nil {
			return m.pressInLesson(key)
		}
		m.scroll.press(key)
	}
	return nil
}

// browseIndex filters or pages a store, of which the state holds only a sample.
func (m *model) browseIndex(key string) tea.Cmd {
	switch {
	case !slices.Contains(view.For(m.state), "index"):
		return nil
	case key == "[":
		return m.enqueue([]string{"index", "show", "--previous"})
	case key == "]":
		return m.enqueue([]string{"index", "show", "--next"})
	}
	m.prompt.set("index show --filter=")
	return m.prompt.show()
}

func (m *model) pressInLesson(key string) tea.Cmd {
	m.takePage()
	m.goingBack = false
	if m.Present && m.pressOnStage(key) {
		return nil
	}
	onPage := m.currentTab() == lessonTab
	if onPage && m.page.Goal != nil {
		if cmd, handled := m.pressAtGoal(key); handled {
			return cmd
		}
	}
	if onPage && len(m.page.Choices) > 0 && m.pressInChoices(key) || m.scroll.press(key) {
		return nil
	}
	// A key pressed ahead of a slow step would skip what the step was about to show.
	idle := m.page.Busy == ""
	switch key {
	case "esc":
		m.tab, m.scroll = lessonTab, scroller{}
	case "enter", " ":
		switch {
		case !onPage:
			m.tab, m.scroll = lessonTab, scroller{}
		case m.scroll.more():
			m.scroll.press("pgdown")
		case !idle:
		case m.page.Finished:
			return tea.Quit
		case m.page.Kind == page.Verdict && !m.page.Right && !m.Present:
			m.Tutor.Return()
		default:
			m.Tutor.Next()
		}
	case "right":
		if idle {
			m.Tutor.Next()
		}
	case "left":
		m.goingBack = true
		m.Tutor.Back()
	case "n":
		if m.page.SkipTo != "" {
			m.Tutor.Open(m.page.SkipTo)
		}
	case "r":
		m.Tutor.Return()
	case "l":
		if !m.page.Free {
			m.overlay = newLessonList(m.Tutor, m.page.Lesson)
		}
	case "h":
		if len(m.page.Files) > 0 || m.page.Goal != nil {
			m.tab = lessonTab
			m.Tutor.Hint()
		}
	case "e":
		if files := slices.Concat(m.page.Files, m.page.Scratch); len(files) > 0 {
			return edit(files, nil)
		}
	}
	return nil
}

func (m *model) pressInChoices(key string) (handled bool) {
	// Later letters are keys of their own; a digit or the arrows reach every choice.
	labels := []string{"a", "b", "c", "d"}
	chosen := slices.Index(labels, key)
	if len(key) == 1 && key >= "0" && key <= "9" {
		var err error
		if chosen, err = course.ChooseShown(m.page.Choices, key); errors.Is(err, course.ErrAmbiguous) {
			m.showOutput(outputMsg{title: key, err: err, paged: true})
			return true
		} else if err != nil {
			return false
		}
	}
	switch {
	case key == "up" && m.cursor > 0:
		m.cursor--
	case key == "down" && m.cursor < len(m.page.Choices)-1:
		m.cursor++
	case m.page.Busy != "":
		return key == "enter"
	case key == "enter" && (!m.page.Right || m.page.Unjudged && m.cursor != m.page.Chosen):
		m.Tutor.Choose(m.cursor)
	case chosen >= 0 && chosen < len(m.page.Choices):
		m.cursor = chosen
		m.Tutor.Choose(chosen)
	default:
		return false
	}
	return true
}

// edit hands the terminal to the user's editor, which may be a command with arguments.
func edit(files []string, done tea.Msg) tea.Cmd {
	editor := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"), "vi")
	command := exec.Command("sh", append([]string{"-c", editor + ` "$@"`, editor}, files...)...)
	return tea.ExecProcess(command, func(err error) tea.Msg {
		if err != nil {
			return outputMsg{title: editor, err: i18n.Errorf("the editor failed (%w); set EDITOR, or edit the file in another window", err), paged: true}
		}
		return done
	})
}

// footerKeys lists the keys that matter most on the current screen.
func (m *model) footerKeys() string {
	common := i18n.T(": command  w why  g terms  ? keys")
	switch {
	case m.overlay != nil:
		return m.overlay.keys()
	case m.currentTab() == view.Timeline:
		return i18n.T("↑↓ select  enter open") + "  " + common
	case m.Tutor == nil:
		return common + "  " + i18n.T("q quit")
	case m.page.Free:
		return m.freeKeys(common)
	case m.currentTab() != lessonTab:
		return i18n.T("enter lesson") + "  " + common
	case m.Present && len(m.page.Choices) > 0 && !m.page.Right:
		return i18n.T("a-%s choose  PgDn reveal  PgUp back", course.Letter(min(len(m.page.Choices), 4)-1)) + "  " + common
	case m.Present && m.page.Goal.Open():
		return i18n.T("PgDn show me  PgUp back  h hint") + "  " + common
	case m.Present:
		return i18n.T("PgDn next  PgUp back  r script") + "  " + common
	case m.page.Goal.Open():
		return i18n.T("enter type  h hint  s show me  r reset  ← back  tab views  ? keys")
	case len(m.page.Choices) > 0 && !m.page.Right:
		last := course.Letter(min(len(m.page.Choices), 4) - 1)
		return i18n.T("a-%s or ↑↓ enter choose  ← back", last) + "  " + common
	case m.page.Kind == page.Task:
		return i18n.T("enter check  e edit  h hint  ← back") + "  " + common
	case m.page.Kind == page.Verdict && !m.page.Right:
		return i18n.T("e edit  h hint  ← task  → skip") + "  " + common
	case m.page.SkipTo != "":
		return i18n.T("enter next  ← back  n skip this extra") + "  " + common
	}
	return i18n.T("enter next  ← back  l lessons") + "  " + common
}
