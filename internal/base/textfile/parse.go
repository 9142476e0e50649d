package textfile

import (
	"bytes"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	nullTag  = "!!null"
	mergeTag = "!!merge"
)

// YAML is a parsed file. Its aliases are safe to follow.
type YAML struct {
	name      string
	text      []byte
	documents []*yaml.Node // those that are not empty
}

// Parse parses YAML or JSON, as Text gives it. The caller must still look at Slips.
func Parse(name string, text []byte) (*YAML, error) {
	documents, err := parseEither(name, text)
	if err == nil {
		err = checkLimits(name, documents, len(text))
	}
	if err != nil {
		return nil, err
	}
	empty := func(document *yaml.Node) bool { return document.Content[0].Tag == nullTag }
	return &YAML{name, text, slices.DeleteFunc(documents, empty)}, nil
}

// ReadYAML returns the root of each document that is not empty. It fails on a slip.
func ReadYAML(name string, data []byte) ([]*yaml.Node, error) {
	file, err := open(name, data)
	if err != nil {
		return nil, err
	}
	return file.Roots(), file.firstSlip()
}

func open(name string, data []byte) (*YAML, error) {
	text, err := Text(name, data)
	if err != nil {
		return nil, err
	}
	return Parse(name, text)
}

// Roots returns the root of each document that is not empty.
func (y *YAML) Roots() []*yaml.Node {
	var roots []*yaml.Node
	for _, document := range y.documents {
		roots = append(roots, document.Content[0])
	}
	return roots
}

// parseEither gives JSON a parser of its own, because a YAML parser refuses some of
// it: surrogate pairs, long keys, leading tabs.
func parseEither(name string, text []byte) ([]*yaml.Node, error) {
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
	if err == nil {
		return documents, nil
	}
	if slip, found := foreignLine(text); found {
		return nil, slip.in(name)
	}
	switch {
	case jsonErr != nil && extension != ".yaml" && extension != ".yml":
		return nil, jsonErr
	case strings.Contains(err.Error(), "exceeded max depth"):
		return nil, tooDeep(name, 0)
	}
	return nil, diagnose(text, err).in(name)
}

func looksLikeJSON(text []byte) bool {
	text = bytes.TrimSpace(text)
	return bytes.HasPrefix(text, []byte("{")) || bytes.HasPrefix(text, []byte("["))
}

func parseYAML(text []byte) ([]*yaml.Node, error) {
	var documents []*yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		document := &yaml.Node{}
		if err := decoder.Decode(document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		documents = append(documents, document)
	}
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}
