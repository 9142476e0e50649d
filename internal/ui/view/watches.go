package view

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// drawWatches shows the latest watches and what became of each, above the cache's
// own count. Its focus is a type.
func drawWatches(f frame) []string {
	const shown = 9
	typ := f.focused(state.TypeOrder)
	otherType := func(w state.Watch) bool { return typ != "" && w.Type != typ }
	open, ended := slices.DeleteFunc(slices.Clone(f.Watches), otherType), slices.DeleteFunc(slices.Clone(f.EndedWatches), otherType)
	if len(open)+len(ended) == 0 {
		return f.note(i18n.T("No client has opened a watch."))
	}
	watches := slices.Concat(open[:min(len(open), state.SampleSize)], ended[min(len(ended), max(0, len(ended)+len(open)-shown)):])
	slices.SortFunc(watches, func(a, b state.Watch) int { return cmp.Compare(a.ID, b.ID) })

	rows := [][]string{draw.Heading(i18n.T("WATCH"), i18n.T("STREAM"), i18n.T("TYPE"), i18n.T("ASKS FOR"), i18n.T("HAS VERSION"), i18n.T("STATUS"))}
	for _, w := range watches {
		version := orDash(w.Version)
		if w.Delta {
			version = "(Delta)"
		}
		rows = append(rows, []string{
			"#" + strconv.FormatInt(w.ID, 10), f.watchOwner(w), draw.Safe(w.Type), cmp.Or(list(w.Names, len(w.Names)), "*"), version, watchStatus(w.Status),
		})
	}
	return draw.Stack(draw.Table(f.width, rows...), f.watchCounts())
}

func (f frame) watchOwner(w state.Watch) string {
	for _, stream := range f.Streams {
		if stream.ID == w.Stream {
			return draw.Safe(stream.Name)
		}
	}
	return i18n.T("a closed one")
}

func (f frame) watchCounts() []string {
	var lines []string
	for _, key := range sortedKeys(f.WatchCounts) {
		streams, leaked := 0, 0
		for _, stream := range f.Streams {
			if stream.Key == key {
				streams++
			}
		}
		for _, w := range f.Watches {
			if w.Key == key && w.Status == "leaked" {
				leaked++
			}
		}
		line := i18n.T("key %s  open streams: %d  watches of all types: %d", orDash(key), streams, f.WatchCounts[key])
		if leaked > 0 {
			line += "  " + draw.Bad(i18n.T("%d LEAKED", leaked))
		}
		lines = append(lines, line)
	}
	if slices.ContainsFunc(f.EndedWatches, func(w state.Watch) bool { return w.Status == "orphaned" }) {
		lines = append(lines, draw.Wrap(i18n.T("ORPHANED: the cache forgot the watch, and did not tell the client."), f.width, draw.Bad)...)
	}
	return lines
}

func watchStatus(status string) string {
	switch status {
	case "parked":
		return i18n.T("parked")
	case "answered":
		return i18n.T("answered")
	case "replaced":
		return i18n.T("replaced")
	case "cancelled":
		return i18n.T("cancelled")
	case "leaked":
		return draw.Bad(i18n.T("LEAKED"))
	case "discarded":
		return draw.Bad(i18n.T("DISCARDED"))
	case "orphaned":
		return draw.Bad(i18n.T("ORPHANED"))
	}
	return "-"
}
