package envoyfile

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/base/i18n"
)

const (
	nullTag  = "!!null"
	mergeTag = "!!merge"
	// ignoreTag marks a key that Envoy skips, so that its value can hold anchors.
	ignoreTag = "!ignore"
	typeKey   = "@type"
)

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool {
	node = resolve(node)
	return node.Kind == yaml.ScalarNode && node.Tag == nullTag
}

// isPlain says whether a scalar has no quotes or tag, so that its text decides its type.
func isPlain(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.Style == 0 }

// pair is one key of a mapping, with its value.
type pair struct {
	key   string
	line  int
	value *yaml.Node
	// inherited says that it comes from a merge, so that it may be set again.
	inherited bool
}

type mapping []pair

// mapping lists the keys of a node, with merges applied.
func (d *decoder) mapping(node *yaml.Node) mapping {
	if node.Kind != yaml.MappingNode {
		d.expected(node, i18n.T("a mapping"))
		return nil
	}
	pairs := make(mapping, 0, len(node.Content)/2)
	taken := map[string]bool{}
	var merged []*yaml.Node
	for i := 0; i+1 < len(node.Content); i += 2 {
		key, value := resolve(node.Content[i]), resolve(node.Content[i+1])
		switch {
		case key.Tag == ignoreTag:
		case key.Tag == mergeTag:
			merged = append(merged, items(value)...)
		case key.Kind != yaml.ScalarNode:
			d.expected(key, i18n.T("a key"))
		default:
			taken[key.Value], pairs = true, append(pairs, pair{key: key.Value, line: node.Content[i].Line, value: value})
		}
	}
	var inherited mapping
	for _, base := range merged {
		for _, p := range d.mapping(resolve(base)) {
			if p.inherited = true; !taken[p.key] {
				taken[p.key], inherited = true, append(inherited, p)
			}
		}
	}
	// Inherited keys go first, so that one in the other casing is overridden too.
	return append(inherited, pairs...)
}

// is says whether the key is name, in snake_case or in camelCase.
func (p pair) is(name string) bool {
	return p.key == name || strings.Contains(name, "_") && p.key == camelCase(name)
}

func camelCase(name string) string {
	words := strings.Split(name, "_")
	for i := 1; i < len(words); i++ {
		words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
	}
	return strings.Join(words, "")
}

// get returns the value of a key, or nil.
func (m mapping) get(name string) *yaml.Node {
	for _, p := range m {
		if p.is(name) {
			return p.value
		}
	}
	return nil
}

// typeName is the value of @type without its host.
func (m mapping) typeName() string {
	if node := m.get(typeKey); node != nil {
		return node.Value[strings.LastIndex(node.Value, "/")+1:]
	}
	return ""
}

func (m mapping) without(key string) mapping {
	rest := make(mapping, 0, len(m))
	for _, p := range m {
		if p.key != key {
			rest = append(rest, p)
		}
	}
	return rest
}

// items reads a list as Envoy does: one value is a list of one, and a list inside
// a list is spliced into it. An item may be an alias, which has its own line.
func items(node *yaml.Node) []*yaml.Node {
	if isNull(node) {
		return nil
	}
	return appendItems(nil, node)
}

func appendItems(list []*yaml.Node, node *yaml.Node) []*yaml.Node {
	if resolve(node).Kind != yaml.SequenceNode {
		return append(list, node)
	}
	for _, item := range resolve(node).Content {
		list = appendItems(list, item)
	}
	return list
}
