// Package textfile reads text as people's editors save it, and makes text from
// elsewhere safe to show.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/cplab/cplab/internal/fault"
)

// Normalize returns data as UTF-8 with no byte order mark and with Unix line ends.
func Normalize(data []byte) []byte {
	if decoded, _, err := transform.Bytes(xunicode.BOMOverride(transform.Nop), data); err == nil {
		data = decoded
	}
	return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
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

// DecodeYAML decodes one document into out, and refuses fields that out lacks.
// An empty file leaves out as it is.
func DecodeYAML[T any](name string, data []byte, out *T) error {
	decoder := yaml.NewDecoder(bytes.NewReader(Normalize(data)))
	decoder.KnownFields(true)
	if err := decoder.Decode(out); err != nil && !errors.Is(err, io.EOF) {
		return YAMLError(name, err)
	}
	return nil
}

var (
	yamlLine    = regexp.MustCompile(`line (\d+): (.*)`)
	yamlGoTypes = regexp.MustCompile(` (in type|into) \S+$`)
)

// YAMLError rewrites an error of the YAML parser in the form of Errorf.
func YAMLError(name string, err error) error {
	if match := yamlLine.FindStringSubmatch(err.Error()); match != nil {
		cause := strings.Replace(yamlGoTypes.ReplaceAllString(match[2], ""), "cannot unmarshal", "unexpected", 1)
		return fault.Usage.Wrap(fmt.Errorf("%s:%s: %s", name, match[1], cause))
	}
	// The parser leaves out the line when it is the first.
	return Errorf(name, 1, "%s", strings.TrimPrefix(err.Error(), "yaml: "))
}
