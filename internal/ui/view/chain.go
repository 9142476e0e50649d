package view

import (
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// resourceViews show how resources refer to each other, and reach a client.
var resourceViews = []definition{
	{"chain", []string{state.PartXDS}, drawChain},
	{"messages", []string{state.PartXDS}, drawMessages},
	{"layers", []string{state.PartXDS}, drawLayers},
}

// link is one type on a request's way, and what it says of the next.
type link struct{ typ, kind, leadsTo string }

func chainLinks() []link {
	return []link{
		{"LDS", "Listener", i18n.T("names its routes")},
		{"RDS", "RouteConfiguration", i18n.T("names a Cluster")},
		{"CDS", "Cluster", i18n.T("names its endpoints")},
		{"EDS", "ClusterLoadAssignment", i18n.T("lists addresses")},
	}
}

// drawChain follows a client's requests from its Listener to a backend, and sets
// what the cache holds at each link beside what the client has. Its focus is a client.
func drawChain(f frame) []string {
	const namesPerLink = 3
	stream, connected := f.focusStream()
	key, known := stream.Key, connected
	if !connected {
		key, known = f.focusKey()
	}
	if !known {
		return f.note(i18n.T("The cache is empty, and no client is connected."))
	}
	snapshot, published := f.Snapshots[key]
	reached := follow(snapshot, stream.Types["LDS"].Names)

	rows := [][]string{draw.Heading("", i18n.T("NAME"), i18n.T("CACHE (key %s)", orDash(key)), "")}
	if connected {
		rows[0][3] = draw.Strong(i18n.T("CLIENT %s", draw.Safe(stream.Name)))
	}
	var unreached, backends []string
	for _, link := range chainLinks() {
		label, held, names := draw.Strong(link.typ)+" "+link.kind, snapshot.Types[link.typ], reached[link.typ]
		if len(names) == 0 {
			rows = append(rows, []string{draw.Dim(link.typ + " " + link.kind), "-"})
		}
		for _, name := range names[:min(len(names), namesPerLink)] {
			rows = append(rows, []string{label, draw.Safe(name), inCache(held, name), atClient(stream, link.typ, name)})
			label = ""
		}
		if len(names) > namesPerLink {
			rows = append(rows, []string{"", i18n.T("and %d more", len(names)-namesPerLink)})
		}
		rows = append(rows, []string{draw.Dim(" v    " + link.leadsTo)})
		for _, name := range sortedKeys(held.Resources) {
			if !slices.Contains(names, name) {
				unreached = append(unreached, link.typ+" "+name)
			} else if link.typ == "EDS" {
				backends = append(backends, held.Resources[name].Targets...)
			}
		}
	}
	rows = append(rows, []string{i18n.T("backend"), orDash(list(backends, len(backends)))})

	lines := draw.Table(f.width, rows...)
	if len(unreached) > 0 && len(snapshot.References) < state.SampleSize {
		lines = append(lines, draw.Notable(i18n.T("In the cache, but not reached: %s", draw.Safe(strings.Join(unreached, ", ")))))
	}
	if keys := sortedKeys(f.Snapshots); !published && len(keys) > 0 {
		lines = append(lines, draw.Notable(i18n.T("No snapshot under %s. The cache has one under: %s", orDash(key), list(keys, len(keys)))))
	}
	return draw.Stack(lines, f.lastRequest(stream))
}

// focusStream is the client that was asked for, or else the newest.
func (f frame) focusStream() (state.Stream, bool) {
	for _, stream := range f.Streams {
		if slices.Contains(f.focus, stream.Name) {
			return stream, true
		}
	}
	if len(f.Streams) == 0 {
		return state.Stream{}, false
	}
	return f.Streams[len(f.Streams)-1], true
}

// follow lists, by type, the names that can be reached from some Listeners, or from all.
func follow(snapshot state.Snapshot, listeners []string) map[string][]string {
	if len(listeners) == 0 {
		listeners = sortedKeys(snapshot.Types["LDS"].Resources)
	}
	reached := map[string][]string{"LDS": listeners}
	// The references are in the order that a request follows them.
	for _, ref := range snapshot.References[:min(len(snapshot.References), 2*state.SampleSize)] {
		if slices.Contains(reached[ref.FromType], ref.From) && !slices.Contains(reached[ref.Type], ref.Name) {
			reached[ref.Type] = append(reached[ref.Type], ref.Name)
		}
	}
	return reached
}

func inCache(held state.SnapshotType, name string) string {
	switch _, listed := held.Resources[name]; {
	case listed:
		return draw.Good(i18n.T("has it, at %s", orDash(held.Version)))
	case held.Count > len(held.Resources):
		return "?"
	}
	return draw.Bad(i18n.T("MISSING"))
}

func atClient(stream state.Stream, typ, name string) string {
	sub, subscribed := stream.Types[typ]
	switch _, holds := sub.Holds[name]; {
	case stream.ID == 0:
		return ""
	case !subscribed || len(sub.Names) > 0 && !slices.Contains(sub.Names, name):
		return draw.Dim(i18n.T("has not asked"))
	case sub.Rejecting || sub.Stale && holds:
		return condition(sub)
	case holds:
		return draw.Good(i18n.T("has it, at %s", orDash(sub.Acked)))
	}
	return draw.Bad(i18n.T("asked, WAITING"))
}

// requestSincePublish returns a client's last request, unless it met an earlier snapshot.
func (f frame) requestSincePublish(stream state.Stream) (state.Request, bool) {
	requests, published := f.Requests[stream.Name], f.lastPublish(stream.Key).Seq
	if len(requests) == 0 || !slices.ContainsFunc(f.Events, func(e state.Event) bool {
		return e.Source == state.SourceRPC && e.Actor == stream.Name && e.LastSeq > published
	}) {
		return state.Request{}, false
	}
	return requests[len(requests)-1], true
}

func (f frame) lastRequest(stream state.Stream) []string {
	if request, made := f.requestSincePublish(stream); made {
		return []string{i18n.T("Request %s: %s", draw.Safe(request.Path), outcomeOf(request))}
	}
	return nil
}
