package envoyfile

import (
	"bytes"
	"regexp"

	"github.com/cplab/cplab/internal/base/textfile"
)

// Variables gives the value of a ${name.field} in a file.
type Variables func(name string) (string, error)

var (
	// A name with no dot, such as ${HOME}, is some other tool's and is left alone.
	variable     = regexp.MustCompile(`\$\{([\w-]+\.[\w.-]+)\}`)
	commentStart = regexp.MustCompile(`(^|\s)#`)
)

// Expand works on the text, since ${blue.port} is not valid where JSON or YAML's
// flow style expects a number.
func Expand(name string, text []byte, variables Variables) ([]byte, error) {
	if !bytes.Contains(text, []byte("${")) {
		return text, nil
	}
	expanded, number := make([]byte, 0, len(text)), 0
	for line := range bytes.Lines(text) {
		number++
		done, comment := 0, -1
		for _, match := range variable.FindAllSubmatchIndex(line, -1) {
			value, err := variables(string(line[match[2]:match[3]]))
			if err == nil {
				expanded, done = append(append(expanded, line[done:match[0]]...), value...), match[1]
				continue
			}
			if comment < 0 {
				found := commentStart.FindIndex(line[:match[0]])
				if found == nil {
					return nil, textfile.Errorf(name, number, "%w", err)
				}
				comment = found[0]
			}
		}
		expanded = append(expanded, line[done:]...)
	}
	return expanded, nil
}
