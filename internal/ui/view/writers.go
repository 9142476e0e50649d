package view

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
)

// drawWriters shows who last set each field of an object, and through which path.
// Its focus is the object's KIND/NAME; by default, an instance and its Deployment.
func drawWriters(f frame) []string {
	if key := f.focused(sortedKeys(f.Objects)); key != "" {
		return f.writerTable(key)
	}
	name := f.instanceInFocus()
	if name == "" {
		return f.note(i18n.T("There is no GatewayInstance."))
	}
	return draw.Stack(f.writerTable("gatewayinstance/"+name), f.writerTable("deployment/"+name))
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
