package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

var xdsViews = append([]definition{
	{"xds", []string{state.PartXDS}, drawXDS},
	{"streams", []string{state.PartXDS}, drawStreams},
	{"sync", []string{state.PartXDS}, drawSync},
	{"nodes", []string{state.PartXDS}, drawNodes},
	{"watches", []string{state.PartXDS}, drawWatches},
	{"traffic", []string{state.PartXDS}, drawTraffic},
	{"references", []string{state.PartXDS}, drawReferences},
}, resourceViews...)

const narrowestClient = 36

// drawXDS shows one type under one key: what the cache holds, and below it the
// comparison that decided what each client was sent. Its focus is a type, a key,
// and the client to keep on the left.
func drawXDS(f frame) []string {
	key, known := f.focusKey()
	if !known {
		return f.note(i18n.T("The cache is empty, and no client is connected."))
	}
	streams := slices.DeleteFunc(slices.Clone(f.Streams), func(s state.Stream) bool { return s.Key != key })
	if i := slices.IndexFunc(streams, func(s state.Stream) bool { return s.Name != key && slices.Contains(f.focus, s.Name) }); i > 0 {
		streams[0], streams[i] = streams[i], streams[0]
	}
	typ := cmp.Or(f.focused(state.TypeOrder), troubledType(streams), "EDS")
	publish := f.lastPublish(key)

	shown := streams[:min(len(streams), max(f.width/narrowestClient, 1))]
	var columns [][]string
	for _, stream := range shown {
		columns = append(columns, f.clientColumn(stream, typ, publish))
	}
	lines := draw.Indent(strings.Repeat(" ", min(f.width/5, 16)), f.cacheBox(key, typ, publish))
	lines = append(lines, draw.Indent("  ", draw.Beside((f.width-2)/max(len(shown), 2), columns...))...)
	if others := len(f.Streams) - len(shown); others > 0 {
		lines = append(lines, f.note(i18n.T("More clients, in the streams view: %d", others))...)
	}
	if i := slices.IndexFunc(f.Streams, func(s state.Stream) bool { return s.Key != key && f.lacksSnapshot(s) }); i >= 0 {
		stray := f.Streams[i]
		lines = append(lines, draw.Wrap(i18n.T("%s has the key %s, under which there is no snapshot.", draw.Safe(stray.Name), orDash(stray.Key)), f.width, draw.Notable)...)
	}
	return draw.Stack(lines, f.publishResult(publish))
}

// focusKey is the key that was asked for, or else the one last published or asked about.
func (f frame) focusKey() (string, bool) {
	switch key := f.focused(sortedKeys(f.Snapshots)); {
	case key != "":
		return key, true
	case len(f.Publishes) > 0 && f.Publishes[len(f.Publishes)-1].Cache != "linear":
		return f.Publishes[len(f.Publishes)-1].Key, true
	case len(f.Streams) > 0:
		return f.Streams[0].Key, true
	}
	return "", false
}

func troubledType(streams []state.Stream) string {
	for _, typ := range state.TypeOrder {
		for _, stream := range streams {
			if sub := stream.Types[typ]; sub.Stale || sub.Rejecting || len(sub.Missing) > 0 {
				return typ
			}
		}
	}
	return ""
}

func (f frame) lastPublish(key string) state.Publish {
	for _, publish := range slices.Backward(f.Publishes) {
		if publish.Key == key && publish.Cache != "linear" {
			return publish
		}
	}
	return state.Publish{}
}

func (f frame) cacheBox(key, typ string, publish state.Publish) []string {
	const shown = 3
	title := draw.Strong(i18n.T("CACHE (key %s)", orDash(key)))
	snapshot, published := f.Snapshots[key]
	if !published {
		return []string{title, draw.Bad(i18n.T("no snapshot"))}
	}
	now := snapshot.Types[typ]
	before, replaced := publish.Before[typ]
	row := func(label, old, current string, changed bool) []string {
		switch {
		case !replaced:
			return []string{label, current}
		case !changed:
			return []string{label, current, i18n.T("same")}
		case old != current:
			current = old + " -> " + current
		}
		return []string{label, current, draw.Notable(i18n.T("CHANGED"))}
	}
	rows := [][]string{row(i18n.T("version"), orDash(before.Version), orDash(now.Version), before.Version != now.Version)}
	names := sortedKeys(now.Resources)
	for _, name := range names[:min(len(names), shown)] {
		old, current := before.Resources[name], now.Resources[name]
		rows = append(rows, row(typ+" "+draw.Safe(name), targets(old), targets(current), old.Digest != current.Digest))
	}
	for _, m := range f.Mutations {
		if m.Key == key && m.Type == typ && (m.Version == now.Version || m.Version == before.Version) {
			rows = append(rows, []string{"", i18n.T("%s of %s", draw.Safe(m.Name), orDash(m.Version)), draw.Bad(i18n.T("EDITED IN PLACE"))})
		}
	}
	if now.Count > shown {
		rows = append(rows, []string{i18n.T("and %d more", now.Count-shown)})
	}
	return append([]string{title}, draw.Table(f.width*4/5, rows...)...)
}

func targets(r state.Resource) string { return orDash(list(r.Targets, len(r.Targets))) }

func (f frame) clientColumn(stream state.Stream, typ string, publish state.Publish) []string {
	const wire = "               "
	sub, subscribed := stream.Types[typ]
	version := f.Source(stream, typ).Version

	asked, outcome := sub.Acked, draw.Bad("x  "+i18n.T("nothing sent"))
	if !sub.Stale {
		outcome = "x  " + i18n.T("nothing sent")
	}
	if sub.SentSeq > publish.Seq {
		switch asked = sub.AskedWith; {
		case sub.Error != "":
			outcome = draw.Bad("v  " + i18n.T("sent, NACKed"))
		case sub.Acked == sub.Sent && asked == version && !stream.Delta:
			outcome = draw.Good("v  " + i18n.T("sent anyway"))
		case sub.Acked == sub.Sent:
			outcome = draw.Good("v  " + i18n.T("sent, ACKed"))
		default:
			outcome = "v  " + i18n.T("sent, no reply")
		}
	}
	comparison := fmt.Sprintf("%q != %q", asked, version)
	if asked == version {
		comparison = fmt.Sprintf("%q == %q", asked, version)
	}
	switch {
	case !subscribed:
		comparison, outcome = i18n.T("has not asked for %s", typ), "x"
	case sub.Watch == "discarded":
		comparison = i18n.T("asks only for %s", list(sub.Names, len(sub.Names)))
	case sub.Cache == "linear":
		comparison = i18n.T("served by the LinearCache")
	case stream.Delta && sub.SentSeq > publish.Seq:
		comparison = i18n.T("Delta: a digest differs")
	case stream.Delta:
		comparison = i18n.T("Delta: no digest differs")
	}

	var holds []string
	for _, name := range sortedKeys(sub.Holds) {
		holds = append(holds, sub.Holds[name].Targets...)
	}
	watch := i18n.T("no %s watch", typ)
	if sub.Watch != "" && sub.Watch != "answered" {
		watch = typ + " watch " + watchStatus(sub.Watch)
	}
	return []string{
		wire + "|",
		draw.Center(comparison, max(2*len(wire)+1, draw.Width(comparison))),
		wire + outcome,
		draw.Strong(streamTitle(stream)),
		i18n.T("has      %s", orDash(sub.Acked)+": "+orDash(list(holds, len(holds)))),
		watch,
		f.replies(stream),
		f.standing(stream, typ),
	}
}

func streamTitle(stream state.Stream) string {
	if stream.Name == stream.Node {
		return draw.Safe(stream.Name)
	}
	return i18n.T("%s (node %s)", draw.Safe(stream.Name), orDash(stream.Node))
}

func (f frame) replies(stream state.Stream) string {
	switch stream.Client {
	case state.ClientSubscriber:
		return draw.Dim(i18n.T("played by the lab; no traffic"))
	case state.ClientExternal:
		return draw.Dim(i18n.T("not one of the lab's clients"))
	}
	requests := f.Requests[stream.Name]
	var replies []string
	for _, request := range requests[max(0, len(requests)-3):] {
		if request.Old != requests[len(requests)-1].Old {
			continue
		}
		replies = append(replies, request.Reply)
	}
	if len(requests) > 0 && requests[len(requests)-1].Old {
		return draw.Dim(i18n.T("replies  %s (earlier)", orDash(strings.Join(replies, " "))))
	}
	return i18n.T("replies  %s", orDash(strings.Join(replies, " ")))
}

func (f frame) publishResult(publish state.Publish) []string {
	switch {
	case publish.Seq == 0:
		return nil
	case publish.Error != "":
		return draw.Wrap(i18n.T("The publisher returned the error %q", publish.Error), f.width, draw.Bad)
	case publish.Cache == "linear":
		return draw.Wrap(i18n.T("UpdateResources returned nil. Watches woken: %d.", publish.Woken), f.width, draw.Plain)
	case len(publish.Calls) == 0:
		return draw.Wrap(i18n.T("SetSnapshot was not called."), f.width, draw.Plain)
	case len(publish.Calls) > 1 || publish.Calls[0].Error != "":
		var results []string
		for _, call := range publish.Calls {
			results = append(results, cmp.Or(call.Error, "nil"))
		}
		return draw.Wrap(i18n.T("SetSnapshot returned: %s. Watches woken: %d.", strings.Join(results, "; "), publish.Woken), f.width, draw.Plain)
	}
	return draw.Wrap(i18n.T("SetSnapshot returned nil. Watches woken: %d.", publish.Woken), f.width, draw.Plain)
}
