package draw

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/cplab/cplab/internal/base/textfile"
)

// span is a run of text in one style.
type span struct {
	text  string
	style Style
}

// cell is one character as a reader sees it.
type cell struct {
	text        string
	width       int
	span        int
	breaksAfter bool
}

// Wrap breaks plain text into lines, keeping its own line breaks and indentation.
func Wrap(text string, width int, style Style) []string {
	if text = strings.TrimRight(text, "\n"); text == "" {
		return nil
	}
	var lines []string
	for line := range strings.SplitSeq(strings.ReplaceAll(textfile.Printable(text), "\t", "    "), "\n") {
		words := strings.TrimLeft(line, " ")
		indent := line[:min(len(line)-len(words), max(width/2, 0))]
		lines = append(lines, Indent(indent, wrap([]span{{words, style}}, width-len(indent)))...)
	}
	return lines
}

// wrap breaks at spaces, and around wide characters wherever Unicode allows, which
// keeps Chinese punctuation off the start of a line and paths in one piece.
func wrap(spans []span, width int) []string {
	cells := cellsOf(spans)
	lines := []string{}
	for len(cells) > 0 || len(lines) == 0 {
		end, used, lastBreak := 0, 0, 0
		for end < len(cells) && (used+cells[end].width <= width || cells[end].text == " " || end == 0) {
			used += cells[end].width
			if end++; cells[end-1].breaksAfter {
				lastBreak = end
			}
		}
		if end < len(cells) && lastBreak > 0 {
			end = lastBreak
		}
		lines = append(lines, paint(cells[:end], spans))
		cells = cells[end:]
	}
	return lines
}

func cellsOf(spans []span) []cell {
	var whole strings.Builder
	var ends []int
	for _, s := range spans {
		whole.WriteString(s.text)
		ends = append(ends, whole.Len())
	}
	var cells []cell
	current := 0
	for graphemes := uniseg.NewGraphemes(whole.String()); graphemes.Next(); {
		for from, _ := graphemes.Positions(); from >= ends[current]; {
			current++
		}
		cells = append(cells, cell{graphemes.Str(), graphemes.Width(), current, graphemes.LineBreak() != uniseg.LineDontBreak})
	}
	for i := range cells {
		nextIsWide := i+1 < len(cells) && cells[i+1].width > 1
		cells[i].breaksAfter = cells[i].breaksAfter && (cells[i].text == " " || cells[i].width > 1 || nextIsWide)
	}
	return cells
}

func paint(cells []cell, spans []span) string {
	for len(cells) > 0 && cells[len(cells)-1].text == " " {
		cells = cells[:len(cells)-1]
	}
	var line, run strings.Builder
	for i, c := range cells {
		run.WriteString(c.text)
		if i+1 == len(cells) || cells[i+1].span != c.span {
			line.WriteString(spans[c.span].style(run.String()))
			run.Reset()
		}
	}
	return line.String()
}
