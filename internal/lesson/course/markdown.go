package course

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// line is one line of a text, and what the Markdown parser makes of it.
type line struct {
	text    string
	number  int
	heading bool
	fenced  bool // it is code, in a fence that is outside any quotation
}

// markdown knows no HTML blocks, since one would hide a heading that follows it with no
// blank line between, and so make a hint part of the step before it.
var markdown = parser.NewParser(
	parser.WithBlockParsers(
		util.Prioritized(parser.NewThematicBreakParser(), 1),
		util.Prioritized(parser.NewListParser(), 2),
		util.Prioritized(parser.NewListItemParser(), 3),
		util.Prioritized(parser.NewCodeBlockParser(), 4),
		util.Prioritized(parser.NewATXHeadingParser(), 5),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 6),
		util.Prioritized(parser.NewBlockquoteParser(), 7),
		util.Prioritized(parser.NewParagraphParser(), 8),
	),
	parser.WithInlineParsers(util.Prioritized(parser.NewCodeSpanParser(), 1)),
)

// outline is where the parser finds things in a source.
type outline struct{ headings, fences, code spans }

type spans []text.Segment

// overlap reports whether any of the spans has a byte from start up to stop.
func (s spans) overlap(start, stop int) bool {
	return slices.ContainsFunc(s, func(span text.Segment) bool { return span.Start < stop && start < span.Stop })
}

func outlineOf(source string) (o outline) {
	quotations := 0
	_ = ast.Walk(markdown.Parse(text.NewReader([]byte(source))), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch kind := node.Kind(); {
		case kind == ast.KindBlockquote && entering:
			quotations++
		case kind == ast.KindBlockquote:
			quotations--
		case !entering:
		case kind == ast.KindHeading && node.Lines().Len() > 0:
			o.headings = append(o.headings, node.Lines().At(0))
		case kind == ast.KindFencedCodeBlock:
			lines := node.Lines().Sliced(0, node.Lines().Len())
			if o.code = append(o.code, lines...); quotations == 0 {
				o.fences = append(o.fences, lines...)
			}
		case kind == ast.KindText && node.Parent().Kind() == ast.KindCodeSpan:
			o.code = append(o.code, node.(*ast.Text).Segment)
		}
		return ast.WalkContinue, nil
	})
	return o
}

// markdownLines reads a source, without its comments.
func markdownLines(source string) []line {
	source, numbers := withoutComments(source)
	found := outlineOf(source)
	var lines []line
	start := 0
	for i, content := range strings.Split(source, "\n") {
		stop := start + len(content) + 1
		// A copy, or a headline would keep the whole source in memory.
		lines = append(lines, line{strings.Clone(content), numbers[i], found.headings.overlap(start, stop), found.fences.overlap(start, stop)})
		start = stop
	}
	return lines
}

// comment matches at the start of a text. One that is never closed ends with its section.
var comment = regexp.MustCompile(`(?s)^(?:(<!--.*?-->)|(<!--.*?)(?:\n## |$))`)

// withoutComments drops each HTML comment. In code, one must end on the line where it
// begins. numbers gives the place in source of each line that is left.
func withoutComments(source string) (rest string, numbers []int) {
	dropped := map[int]int{} // by line of the result, how many lines were dropped before it
	for from := 0; ; {
		at := strings.Index(source[from:], "<!--")
		if at < 0 {
			break
		}
		from += at
		restOfLine, _, _ := strings.Cut(source[from:], "\n")
		// Parsed afresh each time, since a comment may have held half of a fence.
		if !strings.Contains(restOfLine, "-->") && outlineOf(source).code.overlap(from, from+1) {
			from++
			continue
		}
		match := comment.FindStringSubmatch(source[from:])
		note := match[1] + match[2]
		dropped[strings.Count(source[:from], "\n")+1] += strings.Count(note, "\n")
		source = source[:from] + source[from+len(note):]
	}
	number := 0
	for i := range strings.Count(source, "\n") + 1 {
		number += 1 + dropped[i]
		numbers = append(numbers, number)
	}
	return source, numbers
}

func joinLines(lines []line) string {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.text
	}
	return strings.TrimSpace(strings.Join(texts, "\n"))
}
