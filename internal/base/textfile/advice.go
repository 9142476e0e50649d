package textfile

// This file finds why a text does not parse, which is seldom in the parser's words.

import (
	"bytes"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
)

var (
	conflictMarker = regexp.MustCompile(`(?m)^((<{7}|>{7}|\|{7})( .*)?|={7})$`)
	outerFence     = regexp.MustCompile("(?m)^(```|~~~)")
	slashComment   = regexp.MustCompile(`(^|\s)(//|/\*)`)
	bareType       = regexp.MustCompile(`(^|[\s{,])@type`)
	tabIndent      = regexp.MustCompile(`^[ -]*\t[\s-]*`)
	inProse        = regexp.MustCompile(`: .*[^[:ascii:]]`)
	parserPlace    = regexp.MustCompile(`(?s)^(?:yaml: )?(?:unmarshal errors:\s+)?(?:line (\d+): )?([^\n]*).*`)
)

// foreignLine finds a line that git or a chat left in the file. Such a line starts
// at the margin, which no line of a block scalar does.
func foreignLine(text []byte) (Slip, bool) {
	lineOf := func(offset int) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }
	if at := conflictMarker.FindIndex(text); at != nil {
		return Slip{lineOf(at[0]), i18n.T("this is a merge conflict marker; keep one side of the conflict, and delete the lines <<<<<<<, ======= and >>>>>>>")}, true
	}
	if at := outerFence.FindIndex(text); at != nil {
		return Slip{lineOf(at[0]), fenceCause()}, true
	}
	return Slip{}, false
}

func fenceCause() string {
	return i18n.T("this is a Markdown fence; delete both fences, and any text outside them")
}

// suspect returns what on a line could break a file, and the line without it.
func suspect(line string) (cause, mended string) {
	if strings.HasPrefix(strings.TrimSpace(line), "```") {
		return fenceCause(), strings.Replace(line, "`", "#", 1)
	}
	if indent := tabIndent.FindString(line); indent != "" {
		return i18n.T("this line is indented with a tab; indent with spaces"), strings.ReplaceAll(indent, "\t", "  ") + line[len(indent):]
	}
	// After a key and other scripts' letters, the punctuation is that language's own.
	if r, found := firstLookalike(line); found && !inProse.MatchString(line[:strings.IndexRune(line, r)]) {
		return lookalikeCause(r), strings.ReplaceAll(line, string(r), lookalikes[r])
	}
	return "", line
}

const (
	// largestSearched bounds diagnose, which parses the text about twenty times.
	largestSearched = 1 << 20
	mostSuspects    = 5
)

// diagnose blames a suspect only if mending it changes the failure, since a tab or a
// full-width colon is at home in a value. The culprit may be above the line that fails.
func diagnose(text []byte, failure error) Slip {
	slip := fromParser(failure)
	if len(text) <= largestSearched {
		lines := slices.Collect(strings.Lines(string(text)))
		failsAlike := func(lines []string) bool {
			_, err := parseYAML([]byte(strings.Join(lines, "")))
			return err != nil && err.Error() == failure.Error()
		}
		// The parser names the start of the block around a mistake, or no line at all.
		slip.Line = 1 + sort.Search(len(lines)-1, func(i int) bool { return failsAlike(lines[:i+1]) })
		for i, tried := slip.Line-1, 0; i >= 0 && tried < mostSuspects; i-- {
			cause, mended := suspect(strings.TrimSuffix(lines[i], "\n"))
			if cause == "" {
				continue
			}
			if tried++; !failsAlike(slices.Concat(lines[:i], []string{mended + "\n"}, lines[i+1:slip.Line])) {
				return Slip{i + 1, cause}
			}
		}
	} else if cause, _ := suspect(lineAt(text, slip.Line)); cause != "" {
		return Slip{slip.Line, cause}
	}
	switch line := lineAt(text, slip.Line); {
	case bareType.MatchString(line):
		slip.Cause = i18n.T("%s; put \"@type\" in quotes", slip.Cause)
	case slashComment.MatchString(line):
		slip.Cause = withAdvice(slip.Cause, line)
	default:
		slip.Cause = i18n.T("%s; this is not valid YAML, so check the indentation, the quotes and the space after each colon, here and just above", slip.Cause)
	}
	return slip
}

// withAdvice adds the likely cause to a complaint about a line of JSON.
func withAdvice(complaint, line string) string {
	if slashComment.MatchString(line) {
		return i18n.T("%s; JSON has no comments, and YAML's start with #", complaint)
	}
	if r, found := firstLookalike(line); found {
		return complaint + "; " + lookalikeCause(r)
	}
	return complaint
}

// fromParser splits an error of the YAML library, which leaves out the line when it is the first.
func fromParser(err error) Slip {
	match := parserPlace.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(match[1])
	return Slip{max(line, 1), match[2]}
}

// YAMLError rewrites an error of the YAML library in the form of Errorf.
func YAMLError(name string, err error) error { return fromParser(err).in(name) }
