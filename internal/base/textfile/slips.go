package textfile

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/base/i18n"
)

// Slip is a mistake on one line.
type Slip struct {
	Line  int
	Cause string
}

func (s Slip) in(name string) error { return Errorf(name, s.Line, "%s", s.Cause) }

// lookalikes is what a web page or an input method leaves in place of YAML's own signs.
var lookalikes = map[rune]string{
	'\u00a0': " ", '\u2007': " ", '\u202f': " ", '\u2002': " ", '\u2003': " ", '\u2009': " ", '\u3000': " ",
	'\u200b': "", '\u2060': "", '\ufeff': "",
	'：': ": ", '，': ", ", '“': `"`, '”': `"`, '‘': "'", '’': "'",
}

func isLookalike(r rune) bool {
	_, is := lookalikes[r]
	return is
}

func isOddSpace(r rune) bool { return isLookalike(r) && strings.TrimSpace(lookalikes[r]) == "" }

func firstLookalike(text string) (rune, bool) {
	for _, r := range text {
		if r > unicode.MaxASCII && isLookalike(r) {
			return r, true
		}
	}
	return 0, false
}

func lookalikeCause(r rune) string {
	switch ascii := lookalikes[r]; {
	case r == '：':
		return i18n.T("this line has a full-width colon (：); type an ASCII colon and a space")
	case r == '\u00a0':
		return i18n.T("this line has a no-break space (U+00A0); type an ordinary space in its place, or delete it")
	case r == '\u3000':
		return i18n.T("this line has a full-width space (U+3000); type an ordinary space in its place, or delete it")
	case isOddSpace(r):
		return i18n.T("this line has an invisible character (%s); delete it", fmt.Sprintf("%U", r))
	default:
		return i18n.T("this line has the character %c; type the ASCII %s in its place", r, strings.TrimSpace(ascii))
	}
}

// Repeated is the cause for a key that a mapping already has.
func Repeated(key string, firstLine int) string {
	return i18n.T("the key %q is repeated from line %d; keep one", key, firstLine)
}

// Stray is the cause for a key that has no place at the outermost level.
func Stray(key string) string {
	return i18n.T("unknown field %q; if it belongs to what is above it, indent it", key)
}

// Slips lists what parses, but not as its author meant: a repeated key, a conflict
// marker, or a lookalike where one of YAML's signs belongs.
func (y *YAML) Slips() []Slip {
	finder := slipFinder{text: y.text}
	for _, document := range y.documents {
		finder.visit(document.Content[0], document, 0)
	}
	return finder.slips
}

func (y *YAML) firstSlip() error {
	if slips := y.Slips(); len(slips) > 0 {
		return slips[0].in(y.name)
	}
	return nil
}

// mostSlips bounds the work on a file that has one on every line.
const mostSlips = 20

type slipFinder struct {
	text     []byte
	slips    []Slip
	searched bool // for conflict markers
}

// visit looks at the child of parent at index.
func (f *slipFinder) visit(node, parent *yaml.Node, index int) {
	if len(f.slips) >= mostSlips {
		return
	}
	if node.Kind == yaml.ScalarNode && node.Style == 0 {
		f.plain(node, parent, index)
	}
	lines := map[string]int{}
	for i, child := range node.Content {
		// A key with a tag of its own, as << and Envoy's !ignore have, names no field.
		if key := resolve(child); node.Kind == yaml.MappingNode && i%2 == 0 && key.Kind == yaml.ScalarNode && key.Tag != mergeTag && key.Tag != "!ignore" {
			if first, repeated := lines[key.Value]; !repeated {
				lines[key.Value] = child.Line
			} else if len(f.slips) < mostSlips {
				f.repeated(key.Value, child.Line, first, parent)
			}
		}
		f.visit(child, node, i)
	}
}

func (f *slipFinder) repeated(key string, line, first int, around *yaml.Node) {
	cause := Repeated(key, first)
	if around.Kind == yaml.SequenceNode && line != first {
		cause = i18n.T("%s, or start the next item of the list with a dash (-)", cause)
	}
	f.slips = append(f.slips, Slip{line, cause})
}

// mistypedEntry is the start of "key: value" or "- item", with a lookalike in it.
var mistypedEntry = regexp.MustCompile(`^(?:[\w./@-]+ *(?:：|:[^[:ascii:]])|-[^[:ascii:]])`)

// plain looks at a scalar that has no quotes. A lookalike beside other text that is
// not ASCII is taken for that language's own punctuation.
func (f *slipFinder) plain(node, parent *yaml.Node, index int) {
	value := node.Value
	if !f.searched && (strings.Contains(value, "<<<<<<<") || strings.Contains(value, ">>>>>>>")) {
		f.searched = true
		if slip, found := foreignLine(f.text); found {
			f.slips = append(f.slips, slip)
		}
	}
	r, found := firstLookalike(value)
	if !found {
		return
	}
	first, _ := utf8.DecodeRuneInString(value)
	last, _ := utf8.DecodeLastRuneInString(value)
	ascii := !strings.ContainsFunc(value, func(r rune) bool { return r > unicode.MaxASCII && !isLookalike(r) })
	inMapping := parent.Kind == yaml.MappingNode
	isKey := inMapping && index%2 == 0
	besideKey := inMapping && !isKey && parent.Content[index-1].Line == node.Line
	inFlowList := parent.Kind == yaml.SequenceNode && parent.Style == yaml.FlowStyle
	switch {
	case isKey && (isOddSpace(first) || mistypedEntry.MatchString(value) || ascii && (r != '’' || first == r)):
	case ascii && isOddSpace(first):
	case ascii && !besideKey && !inFlowList && mistypedEntry.MatchString(value):
	case ascii && isOddSpace(last):
		r = last
	default:
		return
	}
	f.slips = append(f.slips, Slip{node.Line, lookalikeCause(r)})
}
