package envoyfile

import (
	"bytes"
	"regexp"

	"github.com/cplab/cplab/internal/i18n"
)

var (
	fence        = regexp.MustCompile("^\\s*```")
	slashComment = regexp.MustCompile(`(^|\s)(//|/\*)`)
	tabIndent    = regexp.MustCompile(`^ *\t`)
	bareType     = regexp.MustCompile(`(^|[\s{,])@type`)
	// What a web page or an input method leaves in place of a space, a colon or a quote.
	lookalike = regexp.MustCompile(`[\x{A0}\x{200B}\x{3000}：，“”‘’]`)
)

// withAdvice adds to a parser's complaint the likely cause, which is seldom in its words.
func withAdvice(complaint string, text []byte, number int) string {
	var line []byte
	for line = range bytes.Lines(text) {
		if number--; number == 0 {
			break
		}
	}
	switch {
	case fence.Match(line):
		return i18n.T("%s; remove the Markdown fence", complaint)
	case lookalike.Match(line):
		return i18n.T("%s; replace the character %+q with its ASCII form", complaint, lookalike.Find(line))
	case bareType.Match(line):
		return i18n.T("%s; put \"@type\" in quotes", complaint)
	case slashComment.Match(line):
		return i18n.T("%s; JSON has no comments, and YAML's start with #", complaint)
	case tabIndent.Match(line) && !looksLikeJSON(text):
		return i18n.T("%s; indent with spaces", complaint)
	}
	return complaint
}
