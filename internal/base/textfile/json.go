package textfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/base/i18n"
)

// parseJSON reads one or more JSON values into the tree that YAML has.
func parseJSON(name string, text []byte) ([]*yaml.Node, error) {
	tokens := json.NewDecoder(bytes.NewReader(text))
	tokens.UseNumber()
	open := []*yaml.Node{{}}
	line, counted := 1, int64(0)
	for {
		token, err := tokens.Token()
		line += bytes.Count(text[counted:tokens.InputOffset()], []byte("\n"))
		counted = tokens.InputOffset()
		parent := open[len(open)-1]
		switch {
		case errors.Is(err, io.EOF) && len(open) == 1:
			return asDocuments(parent.Content), nil
		case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
			return nil, Errorf(name, line, "%s", i18n.T("the JSON ends too soon; what opens on line %d is never closed", max(parent.Line, 1)))
		case err != nil:
			return nil, Errorf(name, line, "%s", withAdvice(err.Error(), lineAt(text, line)))
		case token == json.Delim('}') || token == json.Delim(']'):
			open = open[:len(open)-1]
			continue
		}
		node := jsonNode(token)
		node.Line = line
		parent.Content = append(parent.Content, node)
		if node.Kind != yaml.ScalarNode {
			if open = append(open, node); len(open)-1 > maxDepth {
				return nil, tooDeep(name, line)
			}
		}
	}
}

func asDocuments(roots []*yaml.Node) []*yaml.Node {
	for i, root := range roots {
		roots[i] = &yaml.Node{Kind: yaml.DocumentNode, Line: root.Line, Content: []*yaml.Node{root}}
	}
	return roots
}

func jsonNode(token json.Token) *yaml.Node {
	switch token := token.(type) {
	case json.Delim:
		if token == '{' {
			return &yaml.Node{Kind: yaml.MappingNode}
		}
		return &yaml.Node{Kind: yaml.SequenceNode}
	case string:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: token, Style: yaml.DoubleQuotedStyle}
	case json.Number:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: token.String()}
	case bool:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: strconv.FormatBool(token)}
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: nullTag}
}
