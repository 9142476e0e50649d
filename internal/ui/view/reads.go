package view

import (
	"maps"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// drawReads sets each custom object as it was last written beside what a read of
// it returns under today's schema. Its focus is names within the fields' paths. A
// whole path has a row even where the field is absent.
func drawReads(f frame) []string {
	const shown = 10
	var rows, differing [][]string
	for _, key := range sortedKeys(f.API.Stored) {
		stored, object := f.API.Stored[key], f.Objects[key]
		if object.ResourceVersion != stored.ResourceVersion {
			continue // deleted, or written by something that is not behind the gate
		}
		read := state.Leaves(object.Body.AsMap())
		paths := maps.Clone(read)
		maps.Copy(paths, stored.Fields)
		for _, word := range f.focus {
			if strings.Contains(word, ".") {
				paths[word] = ""
			}
		}
		_, name, _ := strings.Cut(key, "/")
		for _, path := range sortedKeys(paths) {
			written := stored.Fields[path]
			if written == read[path] && len(f.focus) > 0 && !f.names(path) {
				continue
			}
			row := []string{draw.Safe(name), object.ResourceVersion, draw.Safe(path), orDash(written), orDash(read[path]), readVerdict(written, read[path])}
			if rows = append(rows, row); written != read[path] {
				differing = append(differing, row)
			}
		}
	}
	if len(rows) == 0 {
		return f.note(i18n.T("No custom object has been written yet."))
	}
	total := len(rows)
	if total > shown && len(differing) > 0 {
		rows = differing
	}
	rows = rows[:min(len(rows), shown)]
	for i := len(rows) - 1; i > 0; i-- {
		if rows[i][0] == rows[i-1][0] {
			rows[i][0], rows[i][1] = "", ""
		}
	}
	heading := draw.Heading(i18n.T("OBJECT"), "rv", i18n.T("FIELD"), i18n.T("STORED"), i18n.T("READ NOW"), "")
	lines := draw.Table(f.width, slices.Insert(rows, 0, heading)...)
	if rest := total - len(rows); rest > 0 {
		lines = append(lines, draw.Dim(i18n.T("and %d more", rest)))
	}
	return lines
}

func readVerdict(written, read string) string {
	switch {
	case written == "" && read == "":
		return draw.Notable(i18n.T("ABSENT"))
	case written == read:
		return draw.Dim(i18n.T("unchanged"))
	case read == "":
		return draw.Bad(i18n.T("HIDDEN"))
	}
	return draw.Bad(i18n.T("DEFAULTED ON READ"))
}
