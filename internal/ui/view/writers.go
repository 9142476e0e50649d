package view

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// drawWriters shows who last set each field of an object, and through which path.
// Its focus is the object's KIND/NAME; by default, a custom object and what it controls.
// Names of fields after it give those a row each.
func drawWriters(f frame) []string {
	if key := f.focused(sortedKeys(f.Objects)); key != "" && len(f.focus) > 1 {
		return f.fieldOwners(key)
	} else if key != "" {
		return f.writerTable(key)
	}
	owner := f.customInFocus()
	if owner == "" {
		return f.note(i18n.T("There is no custom object."))
	}
	lines := f.writerTable(owner)
	for _, key := range sortedKeys(f.Objects) {
		if slices.ContainsFunc(f.Objects[key].Owners, func(o state.Owner) bool { return o.Controller && o.Key == owner }) {
			lines = draw.Stack(lines, f.writerTable(key))
		}
	}
	return lines
}

// customInFocus is the key of the custom object whose name is in the focus, or else of the one
// that changed last, or "" if there is none.
func (f frame) customInFocus() (latest string) {
	var newest uint64
	for _, key := range sortedKeys(f.Objects) {
		if !f.isCustom(key) {
			continue
		}
		if _, name, _ := strings.Cut(key, "/"); slices.Contains(f.focus, name) {
			return key
		}
		if revision, _ := strconv.ParseUint(f.Objects[key].ResourceVersion, 10, 64); revision >= newest {
			latest, newest = key, revision
		}
	}
	return latest
}

func (f frame) writerTable(key string) []string {
	object, exists := f.Objects[key]
	if !exists {
		return nil
	}
	rows := [][]string{draw.Heading(i18n.T("WHO"), i18n.T("THROUGH"), i18n.T("LAST SET"))}
	for _, writer := range object.Writers {
		path := strings.TrimSuffix("/"+writer.Subresource, "/")
		rows = append(rows, []string{draw.Safe(writer.Manager), cmp.Or(path, i18n.T("the object")), ""})
	}
	// The fields wrap in the room that the other columns leave.
	lines := draw.Table(f.width, rows...)
	margin := draw.Width(lines[0]) - draw.Width(rows[0][2])
	versions := fmt.Sprintf("  generation %d  resourceVersion %s", object.Generation, object.ResourceVersion)
	table := []string{draw.Strong(draw.Safe(key)) + draw.Dim(versions), lines[0]}
	for i, writer := range object.Writers {
		fields := draw.Wrap(orDash(strings.Join(writer.Fields, " ")), f.width-margin, draw.Plain)
		table = append(table, draw.Indent(draw.Fit(lines[1+i], margin), fields)...)
	}
	return table
}
