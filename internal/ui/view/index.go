package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/api"
)

var indexViews = []definition{
	// A gateway's control plane has an informer on Pods too.
	{"index", []string{state.PartInformer, state.PartGateway}, drawIndex},
	{"lookups", []string{state.PartInformer}, drawLookups},
}

// drawIndex sets the API server's Pods beside the store's, and beside the buckets
// of the indices. Its focus is the name of the one index to show, "visited" for
// the cost of the last read, and "uids" for each Pod's UID.
func drawIndex(f frame) []string {
	// height leaves room at 80x24 for a headline and a caption.
	const height, fewestEvents = 15, 2
	informer, running := f.Informers["pods"]
	if !running && f.Code.Crash != "" {
		return f.note(i18n.T("The informer ended before it had a store to show."))
	} else if !running {
		return draw.Stack(f.note(i18n.T("The informer has not been started.")), f.objectTable())
	}
	table := slices.Concat(f.storeTable(informer), windowLine(informer))
	status := slices.Concat(watchLines(informer), f.gateLines())
	status = append(status, f.queueLine()...)
	if f.Code.Crash != "" {
		status = []string{draw.Strong("WATCH") + "  " + draw.Bad(i18n.T("ENDED")) + "  " + i18n.T("the store is drawn as it was last seen")}
	}
	output := f.indexOutput()
	if read := informer.Read; read.Done && slices.Contains(f.focus, "visited") {
		output = append(output, draw.Notable(i18n.T("Objects visited: %d. Found: %d.", read.Visited, len(read.Result))))
	}
	room := height - len(draw.Stack(table, status)) - 1 - len(output)
	if f.Code.Crash != "" {
		room -= len(Crash(f.State, f.width)) + 1
	}
	return draw.Stack(table, append(f.activity(max(room, fewestEvents)), output...), status)
}

func (f frame) storeTable(informer state.Informer) []string {
	entries, buckets := f.entryRows(informer), f.indexRows(informer)
	rows := make([][]string, max(len(entries), len(buckets)))
	for i := range rows {
		if rows[i] = make([]string, len(entries[0])); i < len(entries) {
			rows[i] = entries[i]
		}
		// The rule says that a bucket has nothing to do with the Pod on its left.
		if i < len(buckets) {
			rows[i] = append(rows[i], draw.Dim("│ ")+buckets[i])
		} else if len(buckets) > 0 {
			rows[i] = append(rows[i], draw.Dim("│"))
		}
	}
	return draw.Table(f.width, rows...)
}

func (f frame) entryRows(informer state.Informer) [][]string {
	heading := func(title string, count int) string {
		return draw.Strong(title) + draw.Dim(fmt.Sprintf(" (%d)", count))
	}
	rows := [][]string{{heading(i18n.T("API SERVER"), informer.OnServer), "", heading(i18n.T("STORE"), informer.Stored)}}
	side := func(key string, version state.Version) string {
		if version.ResourceVersion == "" {
			return "-"
		}
		name := shortKey(key)
		if slices.Contains(f.focus, "uids") {
			name += draw.Dim(" UID " + shortUID(version.UID))
		}
		if len(version.Labels) == 0 {
			return name
		}
		return name + " " + shortUIDs(strings.ReplaceAll(labelText(version.Labels), api.GroupVersion.Group+"/", ""))
	}
	for _, key := range informer.Window.Keys {
		entry := informer.Entries[key]
		row := []string{side(key, entry.Server), "", side(entry.Key, entry.Store)}
		if problem := entryProblem(entry); problem != "" {
			row[1], row[2] = draw.Bad("!="), row[2]+"  "+draw.Bad(problem)
		}
		rows = append(rows, row)
	}
	return rows
}

func entryProblem(entry state.Entry) string {
	switch entry.Status {
	case state.EntryMutated:
		return i18n.T("MUTATED")
	case state.EntryStale:
		return i18n.T("STALE")
	case state.EntryMissing:
		return i18n.T("MISSING")
	case state.EntryDeleted:
		return i18n.T("DELETED on the server")
	case state.EntryLost:
		return i18n.T("LOST from the key %q", entry.Key)
	}
	return ""
}

func (f frame) indexRows(informer state.Informer) []string {
	names := sortedKeys(informer.Indices)
	if focused := f.focused(names); focused != "" {
		names = []string{focused}
	}
	var rows []string
	for _, name := range names {
		index := informer.Indices[name]
		if !f.notifiedOf(index.Moved.Key) {
			index.Moved = state.Move{}
		}
		rows = append(rows, draw.Strong(i18n.T("INDEX %s", draw.Safe(name))))
		buckets := slices.DeleteFunc(slices.Clone(informer.Window.Buckets), func(b state.Bucket) bool { return b.Index != name })
		for _, bucket := range buckets[:min(len(buckets), state.PageSize)] {
			rows = append(rows, bucketRows(bucket, index)...)
		}
		if rest := len(buckets) - state.PageSize; rest > 0 {
			rows = append(rows, draw.Dim(i18n.T("and %d more", rest)))
		} else if len(index.Sizes) == 0 {
			rows = append(rows, draw.Dim(i18n.T("(no buckets)")))
		}
		// An edited object's key never was in the bucket that the Indexer took it from.
		moved := index.Moved
		if len(moved.From) > 0 && !slices.ContainsFunc(index.Misfiled, func(m state.Misfiled) bool { return m.Key == moved.Key }) {
			rows = append(rows, draw.Notable(i18n.T("(%s has left %s)", shortKey(moved.Key), bucketNames(moved.From))))
		}
	}
	return rows
}

// notifiedOf reports whether the handler has been called for a key in this step.
func (f frame) notifiedOf(key string) bool {
	return f.since == 0 || slices.ContainsFunc(f.Events, func(e state.Event) bool {
		return e.LastSeq >= f.since && e.Source == state.SourceInformer && e.Subject == key
	})
}

func bucketNames(values []string) string {
	const widest = 18
	var names []string
	for _, value := range values {
		names = append(names, draw.Cut(cmp.Or(shortKey(shortUIDs(value)), `""`), widest))
	}
	return strings.Join(names, " ")
}

// bucketRows draws a bucket's set of keys, and then each key that is wrongly in it.
func bucketRows(bucket state.Bucket, index state.Index) []string {
	const shown = 4
	name := bucketNames([]string{bucket.Value}) + ": "
	var keys, problems []string
	for _, key := range bucket.Keys {
		switch i := slices.IndexFunc(index.Misfiled, func(m state.Misfiled) bool { return m.Key == key && m.Value == bucket.Value }); {
		case i >= 0 && index.Misfiled[i].Dangling:
			problems = append(problems, name+shortKey(key)+"  "+draw.Bad(i18n.T("NO SUCH OBJECT")))
		case i >= 0:
			problems = append(problems, name+shortKey(key)+"  "+draw.Bad(i18n.T("WRONG BUCKET")))
		case key == index.Moved.Key && slices.Contains(index.Moved.To, bucket.Value):
			keys = append(keys, draw.Notable("+"+shortKey(key)))
		default:
			keys = append(keys, shortKey(key))
		}
	}
	if len(keys)+len(problems) < bucket.Size || len(keys) > shown {
		// The size comes first, since it is the end of a row that gets cut.
		name = bucketNames([]string{bucket.Value}) + draw.Dim(fmt.Sprintf(" (%d)", bucket.Size)) + ": "
		keys = append(keys[:min(len(keys), shown)], "…")
	}
	if len(keys) == 0 {
		return problems
	}
	return append([]string{name + strings.Join(keys, " ")}, problems...)
}

func windowLine(informer state.Informer) []string {
	window := informer.Window
	if window.Pages == 1 && window.Filter == "" {
		return nil
	}
	line := i18n.T("Page %d of %d.", window.Page, window.Pages)
	if window.Filter != "" {
		line += " " + i18n.T("Keys that match %q: %d.", window.Filter, window.Matching)
	}
	if informer.Wrong > 0 {
		line += " " + draw.Bad(i18n.T("Not in sync: %d.", informer.Wrong))
	}
	return []string{line}
}

// watchLines says how far the store is behind the server, and what keeps it there.
func watchLines(informer state.Informer) []string {
	watch := informer.Watch
	line := draw.Strong("WATCH") + "  "
	switch {
	case !informer.Synced:
		line += draw.Bad(i18n.T("NOT SYNCED")) + "  " + i18n.T("the first list is not complete")
	case watch.Listing:
		line += draw.Notable(i18n.T("RELISTING")) + "  " + i18n.T("the store stays at resourceVersion %s", informer.ResourceVersion)
	case watch.Behind > 0 || behind(informer):
		line += draw.Bad(i18n.T("BEHIND")) + "  " + i18n.T("the store is at resourceVersion %s, the server at %s", informer.ResourceVersion, informer.ServerVersion)
	default:
		line += i18n.T("up to date, at resourceVersion %s", informer.ResourceVersion)
	}
	lines := []string{line}
	if watch.Held {
		held := orDash(strings.Join(watch.Next, ", "))
		if rest := watch.Behind - len(watch.Next); rest > 0 {
			held += " " + i18n.T("and %d more", rest)
		}
		lines = append(lines, draw.Notable(i18n.T("HELD by the lab: %s", held)))
	}
	if informer.Read.Waiting {
		lines = append(lines, draw.Notable(i18n.T("%s is waiting for the sync", draw.Safe(informer.Read.Call))))
	}
	return lines
}

// behind compares two resourceVersions as the decimal numbers that they are.
func behind(informer state.Informer) bool {
	store, server := informer.ResourceVersion, informer.ServerVersion
	return cmp.Or(cmp.Compare(len(store), len(server)), cmp.Compare(store, server)) < 0
}

// indexOutput is the answer to a query, which leaves no event.
func (f frame) indexOutput() []string {
	const shown = 2
	if !strings.HasPrefix(f.Command.Line, "index ") {
		return nil
	}
	lines := draw.Wrap(f.Command.Output, f.width, draw.Code)
	return lines[:min(len(lines), shown)]
}
