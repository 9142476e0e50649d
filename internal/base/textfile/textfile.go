// Package textfile reads text as people's editors save it, and makes text from
// elsewhere safe to show. It is the one reader of the YAML that people write.
package textfile

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
)

// Normalize returns data as UTF-8 with no byte order mark and with Unix line ends.
func Normalize(data []byte) []byte {
	if decoded, _, err := transform.Bytes(xunicode.BOMOverride(transform.Nop), data); err == nil {
		data = decoded
	}
	return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
}

// Text is Normalize for a file that must be text. Like YAML, it takes a lone CR for
// a line end.
func Text(name string, data []byte) ([]byte, error) {
	text, number := bytes.ReplaceAll(Normalize(data), []byte("\r"), []byte("\n")), 0
	for line := range bytes.Lines(text) {
		// UTF-16 with no byte order mark is valid UTF-8, full of NULs.
		if number++; !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, Errorf(name, number, "%s", i18n.T("the file is not UTF-8; in your editor, use Save As or Save with Encoding, and choose UTF-8"))
		}
	}
	return text, nil
}

// lineAt returns a line, counted from 1, without its end.
func lineAt(text []byte, number int) string {
	for line := range bytes.Lines(text) {
		if number--; number == 0 {
			return strings.TrimSuffix(string(line), "\n")
		}
	}
	return ""
}

// Printable replaces what could move a terminal's cursor or change its state.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Errorf returns the error for a malformed file, as FILE:LINE: CAUSE. A line of
// 0 is left out.
func Errorf(name string, line int, format string, args ...any) error {
	if line > 0 {
		name = fmt.Sprintf("%s:%d", name, line)
	}
	return fault.Usage.Wrap(fmt.Errorf("%s: %w", name, fmt.Errorf(format, args...)))
}
