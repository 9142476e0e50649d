package view

import (
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// drawReferences sets the names that a snapshot refers to beside those that it
// holds. Its focus is a key, and the types to show.
func drawReferences(f frame) []string {
	key, _ := f.focusKey()
	snapshot, published := f.Snapshots[key]
	if !published {
		return f.note(i18n.T("The cache has no snapshot."))
	}
	rows := [][]string{draw.Heading("", i18n.T("REFERENCED BY"), i18n.T("AS"), "", i18n.T("PRESENT"))}
	for _, typ := range []string{"RDS", "CDS", "EDS", "SDS"} {
		if f.focused(state.TypeOrder) == "" || slices.Contains(f.focus, typ) {
			rows = append(rows, f.referenceRows(snapshot, typ)...)
		}
	}

	verdicts := []string{"Consistent()   " + draw.Good("nil")}
	if !snapshot.Consistent {
		// The error starts with a type URL that would fill the line by itself.
		cause := snapshot.Inconsistency
		if start, end := strings.Index(cause, "type.googleapis.com/"), strings.LastIndex(cause, ".v3."); start >= 0 && end > start {
			cause = cause[:start] + "…" + cause[end+len(".v3."):]
		}
		verdicts = draw.Indent("Consistent()   ", draw.Wrap(cause, f.width-15, draw.Bad))
	}
	if publish := f.lastPublish(key); publish.Error == "" {
		verdicts = append(verdicts, "SetSnapshot()  "+draw.Good("nil"))
	} else {
		verdicts = append(verdicts, f.publishResult(publish)...)
	}
	title := draw.Strong(i18n.T("SNAPSHOT %s (key %s)", versionOf(snapshot), orDash(key)))
	return draw.Stack(append([]string{title}, draw.Table(f.width, rows...)...), verdicts, f.requestTable())
}

func versionOf(snapshot state.Snapshot) string {
	var versions []string
	for _, typ := range state.TypeOrder {
		if held := snapshot.Types[typ]; held.Count > 0 && !slices.Contains(versions, held.Version) {
			versions = append(versions, held.Version)
		}
	}
	return orDash(list(versions, len(versions)))
}

func (f frame) referenceRows(snapshot state.Snapshot, typ string) [][]string {
	var rows [][]string
	referrers := map[string][]string{}
	present := map[string]bool{}
	for _, ref := range snapshot.References {
		if ref.Type == typ {
			referrers[ref.Name], present[ref.Name] = append(referrers[ref.Name], ref.From), ref.Present
			if len(referrers[ref.Name]) == 1 {
				referrers[ref.Name][0] = ref.FromType + " " + ref.From
			}
		}
	}
	for _, name := range sortedKeys(referrers) {
		from := list(referrers[name], len(referrers[name]))
		if present[name] {
			rows = append(rows, []string{typ, from, draw.Safe(name), "==", draw.Safe(name)})
		} else if f.InLinearCache(typ, name) {
			rows = append(rows, []string{typ, from, draw.Safe(name), "==", draw.Safe(name), "LinearCache"})
		} else {
			rows = append(rows, []string{typ, from, draw.Safe(name), draw.Bad("!="), "-", draw.Bad(i18n.T("MISSING"))})
		}
	}
	// In a snapshot too large to list whole, a name that is not listed may still be referred to.
	for _, name := range sortedKeys(snapshot.Types[typ].Resources) {
		if referrers[name] != nil || len(snapshot.References) >= state.SampleSize {
			continue
		}
		if row := []string{typ, i18n.In("referrers", "nothing"), "-", draw.Bad("!="), draw.Safe(name), draw.Bad(i18n.T("ORPHAN"))}; typ == "RDS" || typ == "EDS" {
			rows = append(rows, row)
		} else {
			rows = append(rows, []string{typ, i18n.In("referrers", "nothing"), "-", "", draw.Safe(name), i18n.T("unused")})
		}
	}
	return rows
}

// requestTable shows each client's latest request to each path.
func (f frame) requestTable() []string {
	const roomToAlign = 4
	var rows [][]string
	for _, stream := range f.Streams {
		latest := map[string]state.Request{}
		for _, request := range f.Requests[stream.Name] {
			latest[request.Path] = request
		}
		for _, path := range sortedKeys(latest) {
			outcome := outcomeOf(latest[path])
			if latest[path].Old {
				outcome = i18n.T("(earlier)") + " " + outcome
			}
			rows = append(rows, []string{i18n.T("client %s", draw.Safe(stream.Name)), draw.Safe(path), outcome})
		}
		if typ := troubledType([]state.Stream{stream}); typ != "" && len(latest) > 0 {
			last, trouble := len(rows)-1, typ+" "+condition(stream.Types[typ])
			if draw.Width(strings.Join(append(rows[last], trouble), "  ")) <= f.width-roomToAlign {
				rows[last] = append(rows[last], trouble)
			} else {
				rows = append(rows, []string{"", "", trouble})
			}
		}
	}
	return draw.Table(f.width, rows...)
}

func outcomeOf(request state.Request) string {
	if code, _, failed := strings.Cut(request.Error, ":"); failed {
		return draw.Bad(i18n.T("FAILED (%s)", code))
	}
	return draw.Good(i18n.T("answered by %s", draw.Safe(request.Reply)))
}
