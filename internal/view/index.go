package view

import (
	"cmp"
	"slices"

	"github.com/cplab/cplab/internal/draw"
	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/state"
)

var indexViews = []definition{{"index", state.PartInformer, drawIndex}}

// drawIndex sets the API server's Pods beside the store's, and beside the buckets
// of an index. Its focus is the index's name.
func drawIndex(f frame) []string {
	informer, running := f.Informers["pods"]
	if !running {
		return draw.Stack(f.note(i18n.T("The informer has not been started.")), f.objectTable())
	}
	names := sortedKeys(informer.Indices)
	index := f.focused(names)
	if len(names) > 0 {
		index = cmp.Or(index, names[len(names)-1])
	}
	entries, buckets := entryRows(informer), bucketRows(index, informer.Indices[index])
	rows := make([][]string, max(len(entries), len(buckets)))
	for i := range rows {
		if rows[i] = make([]string, len(entries[0])); i < len(entries) {
			rows[i] = entries[i]
		}
		if i < len(buckets) {
			rows[i] = append(rows[i], buckets[i]...)
		}
	}
	return draw.Stack(draw.Table(f.width, rows...), f.latestWork(), slices.Concat(f.gateLines(), f.queueLine()))
}

func entryRows(informer state.Informer) [][]string {
	rows := [][]string{draw.Heading(i18n.T("API SERVER"), "", i18n.T("STORE"), "")}
	side := func(key string, version state.Version) string {
		if version.ResourceVersion == "" {
			return "-"
		}
		return shortKey(key) + "  " + labelText(version.Labels)
	}
	for _, key := range sortedKeys(informer.Entries) {
		entry := informer.Entries[key]
		row := []string{side(key, entry.Server), "", side(key, entry.Store), ""}
		if problem := entryProblem(entry.Status); problem != "" {
			row[1], row[3] = draw.Bad("!="), draw.Bad(problem)
		}
		rows = append(rows, row)
	}
	return rows
}

func entryProblem(status string) string {
	switch status {
	case state.EntryMutated:
		return i18n.T("MUTATED")
	case state.EntryStale:
		return i18n.T("STALE")
	case state.EntryMissing:
		return i18n.T("MISSING")
	case state.EntryDeleted:
		return i18n.T("DELETED")
	}
	return ""
}

func bucketRows(name string, index state.Index) [][]string {
	if name == "" {
		return nil
	}
	rows := [][]string{draw.Heading(i18n.T("INDEX %s", draw.Safe(name)))}
	for _, value := range sortedKeys(index.Buckets) {
		for _, key := range index.Buckets[value] {
			row := []string{cmp.Or(draw.Safe(value), `""`) + ": " + shortKey(key)}
			switch i := slices.IndexFunc(index.Misfiled, func(m state.Misfiled) bool { return m.Key == key && m.Value == value }); {
			case i >= 0 && index.Misfiled[i].Dangling:
				row = append(row, draw.Bad(i18n.T("NO SUCH OBJECT")))
			case i >= 0:
				row = append(row, draw.Bad(i18n.T("WRONG BUCKET")))
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// latestWork lists what the worker has done since the last command that changed something.
func (f frame) latestWork() []string {
	const shown = 4
	var lines []string
	wrote := true
	endRound := func() {
		if !wrote {
			lines[len(lines)-1] += i18n.T("returns nil, and writes nothing")
		}
	}
	for _, event := range f.Events {
		switch {
		case event.Source == state.SourceLab:
			lines, wrote = nil, true
		case event.Kind == "round":
			endRound()
			lines, wrote = append(lines, i18n.T("round for %s: ", shortKey(event.Subject))), false
		case event.Kind == "retry" && len(lines) > 0 && !wrote:
			lines[len(lines)-1] += draw.Bad(i18n.T("returns an error"))
			wrote = true
		case event.Actor == "controller" && event.Status != 0 && event.Kind != "watch" && event.Kind != "list" && len(lines) > 0:
			if wrote {
				lines = append(lines, "  ")
			}
			lines[len(lines)-1] += eventStyle(event)(draw.Safe(event.Summary))
			wrote = true
		}
	}
	if len(f.Queue.Processing) == 0 {
		endRound()
	}
	lines = lines[max(0, len(lines)-shown):]
	if f.Command.Output != "" && len(f.Command.Output) < 2*f.width {
		lines = append(lines, draw.Wrap(f.Command.Output, f.width, draw.Code)...)
	}
	return lines
}
