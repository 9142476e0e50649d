package draw

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestMarkdown(t *testing.T) {
	for _, test := range []struct {
		name, source string
		width        int
		want         []string
	}{
		{"a path stays whole", "edit `exercises/a-b/c.go` now", 20, []string{"edit", "exercises/a-b/c.go", "now"}},
		{"a word too long is cut", "abcdefgh", 5, []string{"abcde", "fgh"}},
		{"Chinese wraps, but not before a comma", "缓存只比较，版本", 10, []string{"缓存只比", "较，版本"}},
		{"a line break is a space only in English", "one\ntwo\n\n缓存\n版本", 20, []string{"one two", "", "缓存版本"}},
		{"lists hang", "1. aa bb\n2. cc", 6, []string{"1. aa", "   bb", "2. cc"}},
		{"code keeps its indentation", "```\nif x {\n\ty\n}\n```", 20, []string{"  if x {", "      y", "  }"}},
		{"tables align wide cells", "| 词 | b |\n|-|-|\n| x | y z |", 20, []string{"词  b", "x   y z"}},
		{"an escape sequence is defused", "a\x1b[2Jb", 20, []string{"a\ufffd[2Jb"}},
	} {
		if got := Markdown(test.source, test.width); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestWrapLosesNothingAndFits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "word", "a-very-long-hyphenated/path", " ", " ", "缓存", "，", "。", "\n", "é"}
	for range 500 {
		var text strings.Builder
		for range random.IntN(30) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		width := 4 + random.IntN(30)
		lines := Wrap(text.String(), width, Plain)
		if slices.ContainsFunc(lines, func(line string) bool { return Width(line) > width }) {
			t.Fatalf("%q at width %d: %q", text.String(), width, lines)
		}
		if got, want := strings.Join(strings.Fields(strings.Join(lines, "")), ""), strings.Join(strings.Fields(text.String()), ""); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}

func TestTableNarrowsItsWidestColumn(t *testing.T) {
	got := Table(12, []string{"版本", "release-17-long"}, []string{"k", "v"})
	if want := []string{"版本  relea…", "k     v"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
