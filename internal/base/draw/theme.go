package draw

import (
	"strings"

	"github.com/charmbracelet/lipgloss"
)

// Theme is a set of colours for a projector, on which a terminal's own palette
// and faint text wash out.
type Theme struct{ text, background, code, good, bad, notable lipgloss.Color }

// Themes are the high-contrast themes, by name.
var Themes = map[string]Theme{
	"dark":  {text: "231", background: "16", code: "51", good: "46", bad: "210", notable: "226"},
	"light": {text: "16", background: "231", code: "19", good: "22", bad: "124", notable: "90"},
}

const reset = "\x1b[0m"

// backdrop is the escape sequence for the theme's plain text, or "" if there is no theme.
var backdrop string

// Use makes the theme this process's. Call it before anything is drawn.
func (t Theme) Use() {
	bold := lipgloss.NewStyle().Bold(true)
	Dim, Code = Plain, styleOf(lipgloss.NewStyle().Foreground(t.code))
	Good, Bad, Notable = styleOf(bold.Foreground(t.good)), styleOf(bold.Foreground(t.bad)), styleOf(bold.Foreground(t.notable))
	backdrop, _, _ = strings.Cut(lipgloss.NewStyle().Foreground(t.text).Background(t.background).Render("x"), "x")
}

// Backdrop fills a line of the screen with the theme's background, if there is one.
func Backdrop(line string, width int) string {
	if backdrop == "" {
		return line
	}
	return backdrop + strings.ReplaceAll(Fit(line, width), reset, reset+backdrop) + reset
}

// Each sign becomes one ASCII character, so nothing moves.
var toASCII = strings.NewReplacer("✓", "+", "✗", "x", "…", "~", "←", "<", "→", ">", "↑", "^", "↓", "v", "─", "-", "│", "|", "└", "`", "├", "|")

var asciiOnly bool

// UseASCII makes Signs keep to ASCII. Call it before anything is drawn.
func UseASCII() { asciiOnly = true }

// Signs returns finished output with the signs that the terminal can show.
func Signs(text string) string {
	if asciiOnly {
		return toASCII.Replace(text)
	}
	return text
}
