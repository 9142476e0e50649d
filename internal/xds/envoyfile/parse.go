package envoyfile

import (
	"bytes"
	"errors"
	"io"
	"path/filepath"
	"regexp"
	"sort"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/textfile"
)

// parse returns the root of each document. JSON has a parser of its own, because
// a YAML parser refuses some of it: surrogate pairs, long keys, leading tabs.
func parse(name string, text []byte) ([]*yaml.Node, error) {
	var jsonErr error
	extension := strings.ToLower(filepath.Ext(name))
	if looksLikeJSON(text) || extension == ".json" {
		documents, err := parseJSON(name, text)
		if err == nil {
			return documents, nil
		}
		jsonErr = err
	}
	documents, err := parseYAML(text)
	switch {
	case err == nil:
		return documents, nil
	case jsonErr != nil && extension != ".yaml" && extension != ".yml":
		return nil, jsonErr
	case strings.Contains(err.Error(), "exceeded max depth"):
		return nil, tooDeep(name, 0)
	case len(text) > largestSearched:
		return nil, textfile.YAMLError(name, err)
	}
	line := faultyLine(text, err)
	return nil, textfile.Errorf(name, line, "%s", withAdvice(yamlPlace.ReplaceAllString(err.Error(), ""), text, line))
}

func looksLikeJSON(text []byte) bool {
	text = bytes.TrimSpace(text)
	return bytes.HasPrefix(text, []byte("{")) || bytes.HasPrefix(text, []byte("["))
}

func parseYAML(text []byte) ([]*yaml.Node, error) {
	var documents []*yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		documents = append(documents, document.Content...)
	}
}

var yamlPlace = regexp.MustCompile(`^yaml: (line \d+: )?`)

// largestSearched bounds faultyLine, which parses the text about fifteen times.
const largestSearched = 1 << 20

// faultyLine finds the fewest lines that fail as the whole text does. The parser
// itself names the start of the block around a mistake, or no line at all.
func faultyLine(text []byte, failure error) int {
	var ends []int
	end := 0
	for line := range bytes.Lines(text) {
		end += len(line)
		ends = append(ends, end)
	}
	return 1 + sort.Search(len(ends)-1, func(i int) bool {
		_, err := parseYAML(text[:ends[i]])
		return err != nil && err.Error() == failure.Error()
	})
}
