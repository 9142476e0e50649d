package view

import (
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// fieldOwners lists the fields of an object that the focus names, with their values and managers.
func (f frame) fieldOwners(key string) []string {
	object := f.Objects[key]
	owners := map[string][]string{}
	for _, writer := range object.Writers {
		for _, path := range writer.Paths {
			if writer.Subresource == "" && f.names(path) {
				owners[path] = append(owners[path], writer.Manager+" ("+writer.Operation+")")
			}
		}
	}
	values := map[string]string{}
	noteValues(values, "", object.Body.AsMap())
	rows := [][]string{draw.Heading(i18n.T("FIELD"), i18n.T("VALUE"), i18n.T("OWNED BY"))}
	for _, path := range sortedKeys(owners) {
		short := strings.NewReplacer("spec.template.spec.", "…", "metadata.", "").Replace(path)
		rows = append(rows, []string{draw.Safe(short), orDash(values["."+path]), draw.Safe(strings.Join(owners[path], ", "))})
	}
	title := draw.Strong(draw.Safe(key)) + draw.Dim("  resourceVersion "+object.ResourceVersion)
	return append([]string{title}, draw.Table(f.width, rows...)...)
}

// noteValues files the JSON of every node under its path, written as in a Writer's Paths.
func noteValues(values map[string]string, path string, node any) {
	values[path] = state.JSONText(node)
	switch node := node.(type) {
	case map[string]any:
		for name, child := range node {
			noteValues(values, path+"."+name, child)
		}
	case []any:
		for _, item := range node {
			fields, _ := item.(map[string]any)
			if name, named := fields["name"].(string); named {
				noteValues(values, path+"["+name+"]", item)
			}
		}
	}
}
