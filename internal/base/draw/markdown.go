package draw

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tableast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/cplab/cplab/internal/base/textfile"
)

var parser = goldmark.New(goldmark.WithExtensions(extension.Table)).Parser()

// Markdown renders paragraphs, lists, quotations, code blocks and tables. It is
// not glamour, which wraps only at spaces and so cannot wrap Chinese.
func Markdown(source string, width int) []string { return StyledMarkdown(source, width, Plain) }

// StyledMarkdown is Markdown whose unmarked text is in the given style.
func StyledMarkdown(source string, width int, style Style) []string {
	r := renderer{source: []byte(textfile.Printable(source)), style: style}
	return r.blocks(parser.Parse(text.NewReader(r.source)), width)
}

type renderer struct {
	source []byte
	style  Style
}

func (r renderer) blocks(parent ast.Node, width int) []string {
	var lines []string
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		lines = Stack(lines, r.block(node, width))
	}
	return lines
}

func (r renderer) block(node ast.Node, width int) []string {
	switch node := node.(type) {
	case *ast.Heading:
		return wrap(r.spans(node, Strong), width)
	case *ast.List:
		var lines []string
		for i, item := 0, node.FirstChild(); item != nil; i, item = i+1, item.NextSibling() {
			marker := "- "
			if node.IsOrdered() {
				marker = fmt.Sprintf("%d. ", node.Start+i)
			}
			lines = append(lines, Indent(marker, r.blocks(item, width-len(marker)))...)
		}
		return lines
	case *ast.Blockquote:
		return Indent("  ", r.blocks(node, width-2))
	case *ast.FencedCodeBlock, *ast.CodeBlock, *ast.HTMLBlock:
		return r.code(node, width)
	case *tableast.Table:
		return r.table(node, width)
	}
	return wrap(r.spans(node, r.style), width)
}

func (r renderer) code(block ast.Node, width int) []string {
	source := string(block.Lines().Value(r.source))
	if fenced, ok := block.(*ast.FencedCodeBlock); !ok || string(fenced.Language(r.source)) != "diff" {
		return Indent("  ", Wrap(source, width-2, Code))
	}
	var lines []string
	for line := range strings.Lines(source) {
		style := map[byte]Style{'+': Good, '-': Bad}[line[0]]
		if style == nil {
			style = Plain
		}
		const hang = "    "
		wrapped := Wrap(strings.ReplaceAll(line[1:], "\t", "  "), width-2-len(hang), style)
		for i := 1; i < len(wrapped); i++ {
			wrapped[i] = hang + wrapped[i]
		}
		lines = append(lines, Indent(style(line[:1])+" ", wrapped)...)
	}
	return lines
}

// table wraps its last column, which is where the prose is.
func (r renderer) table(table *tableast.Table, width int) []string {
	var rows [][]string
	var prose [][]span
	for row, style := table.FirstChild(), Strong; row != nil; row, style = row.NextSibling(), r.style {
		var cells []string
		for cell := row.FirstChild(); cell != row.LastChild(); cell = cell.NextSibling() {
			spans := r.spans(cell, style)
			cells = append(cells, paint(cellsOf(spans), spans))
		}
		rows, prose = append(rows, cells), append(prose, r.spans(row.LastChild(), style))
	}
	leads, used := Table(width*2/3, rows...), 0
	for _, lead := range leads {
		used = max(used, Width(lead)+2)
	}
	var lines []string
	for i, lead := range leads {
		lines = append(lines, Indent(Fit(lead, used), wrap(prose[i], width-used))...)
	}
	return lines
}

func (r renderer) spans(parent ast.Node, style Style) []span {
	var spans []span
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			value := node.Value(r.source)
			if !node.IsRaw() {
				value = util.UnescapePunctuations(value)
			}
			spans = append(spans, span{strings.ReplaceAll(string(value), "\n", " "), style})
			if node.SoftLineBreak() || node.HardLineBreak() {
				spans = append(spans, span{r.lineJoint(node), style})
			}
		case *ast.CodeSpan:
			spans = append(spans, r.spans(node, Code)...)
		case *ast.Emphasis:
			spans = append(spans, r.spans(node, Strong)...)
		case *ast.RawHTML:
			spans = append(spans, span{string(node.Segments.Value(r.source)), style})
		case *ast.AutoLink:
			spans = append(spans, span{string(node.URL(r.source)), Code})
		default:
			spans = append(spans, r.spans(node, style)...)
		}
	}
	return spans
}

// lineJoint is what a line break in the source stands for: a space, except in Chinese.
func (r renderer) lineJoint(before *ast.Text) string {
	last, _ := utf8.DecodeLastRune(r.source[:before.Segment.Stop])
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(string(r.source[before.Segment.Stop:]), " \n>*"))
	if strings.ContainsRune("，。：；！？、）", last) || uniseg.StringWidth(string(last)+string(next)) == 4 {
		return ""
	}
	return " "
}
