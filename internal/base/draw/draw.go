// Package draw lays text out for a terminal. It measures in cells, so Chinese
// aligns, and it returns lines, so that callers can scroll and combine them.
package draw

import (
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"github.com/cplab/cplab/internal/base/textfile"
)

// Style marks up a piece of one line. No meaning may rest on a style alone.
type Style func(text string) string

func styleOf(style lipgloss.Style) Style {
	return func(text string) string { return style.Render(text) }
}

// The styles use the terminal's own palette, so they suit a light or a dark one.
var (
	Plain    Style = func(text string) string { return text }
	Strong         = styleOf(lipgloss.NewStyle().Bold(true))
	Dim            = styleOf(lipgloss.NewStyle().Faint(true))
	Selected       = styleOf(lipgloss.NewStyle().Reverse(true))
	Code           = styleOf(lipgloss.NewStyle().Foreground(lipgloss.Color("6")))
	Good           = styleOf(lipgloss.NewStyle().Foreground(lipgloss.Color("2")).Bold(true))
	Bad            = styleOf(lipgloss.NewStyle().Foreground(lipgloss.Color("1")).Bold(true))
	Notable        = styleOf(lipgloss.NewStyle().Foreground(lipgloss.Color("5")).Bold(true))
)

// Mark returns the sign and the style of good or bad news.
func Mark(good bool) (string, Style) {
	if good {
		return "✓", Good
	}
	return "✗", Bad
}

// Width is the number of cells that a line takes.
func Width(line string) int { return ansi.StringWidth(line) }

// Safe makes text from outside fit to be part of one line.
func Safe(text string) string {
	return strings.NewReplacer("\n", " ", "\t", " ").Replace(textfile.Printable(text))
}

// Cut shortens a line that is wider than width.
func Cut(line string, width int) string { return ansi.Truncate(line, max(width, 0), "…") }

// Fit makes a line exactly width cells wide.
func Fit(line string, width int) string {
	line = Cut(line, width)
	return line + strings.Repeat(" ", max(width-Width(line), 0))
}

// Center puts a line in the middle of width cells.
func Center(line string, width int) string {
	return Fit(strings.Repeat(" ", max(width-Width(line), 0)/2)+line, width)
}

// Spread puts left and right at the two ends of a line. left gives way.
func Spread(left, right string, width int) string {
	right = Cut(right, width)
	return Fit(Cut(left, width-Width(right)-1), width-Width(right)) + right
}

// Indent puts first before the first line, and as much space before the others.
func Indent(first string, lines []string) []string {
	indented := make([]string, len(lines))
	for i, line := range lines {
		if indented[i] = first + line; line == "" && i > 0 {
			indented[i] = ""
		}
		first = strings.Repeat(" ", Width(first))
	}
	return indented
}

// Stack joins blocks, with a blank line between those that are not empty.
func Stack(blocks ...[]string) []string {
	var lines []string
	for _, block := range blocks {
		if len(block) > 0 && len(lines) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, block...)
	}
	return lines
}

// Beside sets blocks side by side, each in a column of the given width.
func Beside(width int, blocks ...[]string) []string {
	height := 0
	for _, block := range blocks {
		height = max(height, len(block))
	}
	lines := make([]string, height)
	for i := range lines {
		for _, block := range blocks {
			cell := ""
			if i < len(block) {
				cell = Cut(block[i], width-1)
			}
			lines[i] += Fit(cell, width)
		}
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return lines
}

// Table aligns rows in columns. Where they are too wide, the widest gives way.
func Table(width int, rows ...[]string) []string {
	const gap = 2
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], min(Width(cell), width))
		}
	}
	for {
		total, widest := gap*(len(widths)-1), 0
		for i, w := range widths {
			if total += w; w > widths[widest] {
				widest = i
			}
		}
		if total <= width || len(widths) == 0 || widths[widest] <= 1 {
			break
		}
		widths[widest]--
	}
	lines := make([]string, len(rows))
	for r, row := range rows {
		for i, cell := range row {
			lines[r] += Fit(cell, widths[i]) + strings.Repeat(" ", gap)
		}
		lines[r] = strings.TrimRight(lines[r], " ")
	}
	return lines
}

// Heading styles each cell of a table's first row.
func Heading(cells ...string) []string {
	for i, cell := range cells {
		cells[i] = Strong(cell)
	}
	return cells
}
