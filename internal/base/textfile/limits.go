package textfile

import (
	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/base/i18n"
)

const (
	maxDepth = 200
	// Written out, aliases may add aliasAllowance, and aliasFactor times the file's size, up to maxAliased.
	aliasAllowance = 1 << 20
	aliasFactor    = 100
	maxAliased     = 64 << 20
)

func tooDeep(name string, line int) error {
	return Errorf(name, line, "%s", i18n.T("nesting is deeper than %d levels", maxDepth))
}

// extent is what a node would be with its aliases written out.
type extent struct{ bytes, depth int }

// gauge measures each node once, however often it is aliased, so that an
// explosion is refused without being expanded.
type gauge struct {
	name     string
	anchored map[*yaml.Node]extent
	spare    int // the bytes that aliases may still add
}

func checkLimits(name string, documents []*yaml.Node, size int) error {
	g := gauge{name: name, anchored: map[*yaml.Node]extent{}, spare: min(aliasAllowance+aliasFactor*size, maxAliased)}
	for _, document := range documents {
		if _, err := g.measure(document.Content[0], 0); err != nil {
			return err
		}
	}
	return nil
}

func (g *gauge) measure(node *yaml.Node, above int) (extent, error) {
	whole := extent{bytes: len(node.Value) + len(": ")}
	switch node.Kind {
	case yaml.AliasNode:
		var closed bool
		if whole, closed = g.anchored[node.Alias]; !closed {
			return whole, Errorf(g.name, node.Line, "%s", i18n.T("the alias *%s is inside its own anchor", node.Value))
		}
		if g.spare -= whole.bytes; g.spare < 0 {
			return whole, Errorf(g.name, node.Line, "%s", i18n.T("aliases expand to over %d times the file's size, or over %d MB; use fewer", aliasFactor, maxAliased>>20))
		}
	case yaml.MappingNode, yaml.SequenceNode:
		whole.depth = 1
	}
	if above+whole.depth > maxDepth {
		return whole, tooDeep(g.name, node.Line)
	}
	for _, child := range node.Content {
		part, err := g.measure(child, above+1)
		if err != nil {
			return whole, err
		}
		whole = extent{whole.bytes + part.bytes, max(whole.depth, part.depth+1)}
	}
	if node.Anchor != "" {
		g.anchored[node] = whole
	}
	return whole, nil
}
