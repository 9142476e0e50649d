package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"
)

// tighter is the step by which each bound of a schema refuses one more value.
var tighter = map[string]int{"maximum": -1, "maxLength": -1, "maxItems": -1, "minimum": 1, "minLength": 1, "minItems": 1}

// prose is what only a person reads.
var prose = []string{"description", "stat_prefix"}

// yamlMutants drops each field and each item of a file in turn, and tightens each bound.
func yamlMutants(file string, source []byte) (mutants []mutant, err error) {
	var documents []*yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(source)); ; {
		document := &yaml.Node{}
		if err := decoder.Decode(document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		documents = append(documents, document)
	}
	// with saves the documents as they are while a node is changed.
	with := func(node *yaml.Node, name string, change func()) {
		defer func(was yaml.Node) { *node = was }(*node)
		change()
		var content bytes.Buffer
		encoder := yaml.NewEncoder(&content)
		for _, document := range documents {
			err = errors.Join(err, encoder.Encode(document))
		}
		err = errors.Join(err, encoder.Close())
		mutants = append(mutants, mutant{name: name, file: file, content: content.Bytes()})
	}
	var walk func(node *yaml.Node, path string)
	walk = func(node *yaml.Node, path string) {
		width := 1
		if node.Kind == yaml.MappingNode {
			width = 2
		}
		for i := 0; i < len(node.Content); i += width {
			key, value, at := node.Content[i].Value, node.Content[i+width-1], fmt.Sprintf("%s[%d]", path, i)
			if node.Kind == yaml.MappingNode {
				if at = path + "." + key; slices.Contains(prose, key) {
					continue
				}
			}
			with(node, "dropped: "+at, func() { node.Content = slices.Delete(slices.Clone(node.Content), i, i+width) })
			if bound, err := strconv.Atoi(value.Value); err == nil && tighter[key] != 0 {
				with(value, "tightened: "+at, func() { value.Value = strconv.Itoa(bound + tighter[key]) })
			}
			walk(value, at)
		}
	}
	for _, document := range documents {
		walk(document.Content[0], file+" ")
	}
	return mutants, err
}
