package view

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/resource"
)

// drawSync sets what the cache holds beside what each client has, type by type,
// with whatever lies between them. Its focus is any number of clients.
func drawSync(f frame) []string {
	const shown = 8
	streams := slices.DeleteFunc(slices.Clone(f.Streams), func(s state.Stream) bool { return !slices.Contains(f.focus, s.Name) })
	if len(streams) == 0 {
		streams = f.Streams[:min(len(f.Streams), shown)]
	}
	if len(streams)+len(f.Disconnected) == 0 {
		return f.note(i18n.T("No client is connected."))
	}
	var blocks [][]string
	for _, stream := range streams {
		blocks = append(blocks, slices.Concat(f.syncTable(stream), f.troubles(stream), f.envoyFacts(stream.Name)))
	}
	var last state.Publish
	if len(f.Publishes) > 0 {
		last = f.Publishes[len(f.Publishes)-1]
	}
	return draw.Stack(append(blocks, slices.Concat(f.disconnections(), f.publishResult(last)))...)
}

func (f frame) syncTable(stream state.Stream) []string {
	if f.ControlPlane.WireOnly() {
		return f.heldTable(stream)
	}
	rows := [][]string{draw.Heading(i18n.T("TYPE"), i18n.T("CACHE (key %s)", orDash(stream.Key)), "", i18n.T("CLIENT %s", draw.Safe(stream.Name)), "")}
	for _, typ := range state.TypeOrder {
		sub, subscribed := stream.Types[typ]
		if !subscribed {
			continue
		}
		// In every picture, == and != are the cache's own comparison, of versions. Content has its word.
		cached, sign := f.Source(stream, typ), "=="
		if stream.Delta || sub.Cache == "linear" {
			sign = "" // these go by each resource, and not by one version
		}
		// A held ACK has not told the control plane what the client has taken.
		version := sub.Acked
		if slices.ContainsFunc(stream.Held, func(m state.HeldMessage) bool { return m.Type == typ && strings.HasPrefix(m.Summary, "-> ACK") }) {
			version = sub.Sent
		}
		if sign == "==" && version != cached.Version {
			sign = "!="
		}
		source := orDash(cached.Version) + "  " + contents(typ, cached.Resources, cached.Count)
		if sub.Cache == "linear" {
			source += " (LinearCache)"
		}
		count := len(sub.Holds)
		if count == state.SampleSize {
			count = max(count, cached.Count)
		}
		rows = append(rows, []string{typ, source, sign, orDash(version) + "  " + contents(typ, sub.Holds, count), f.syncStanding(stream, typ)})
	}
	return draw.Table(f.width, rows...)
}

// syncStanding also tells of a watch that is gone, or that should have been answered.
func (f frame) syncStanding(stream state.Stream, typ string) string {
	switch sub := stream.Types[typ]; {
	case sub.Watch == "discarded" || sub.Watch == "orphaned":
		return watchStatus(sub.Watch)
	case sub.Parked && !sub.Stale && !stream.Delta && sub.Cache != "linear" && sub.Claimed != f.Source(stream, typ).Version:
		return draw.Notable(i18n.T("NOT TOLD"))
	case !sub.Rejecting && slices.ContainsFunc(stream.Held, func(m state.HeldMessage) bool { return m.Type == typ && strings.HasPrefix(m.Summary, "<-") }):
		return draw.Notable(i18n.T("ON ITS WAY"))
	}
	return f.standing(stream, typ)
}

// lastWarning is the latest thing that the cache's logger said of a type.
func (f frame) lastWarning(typeURL string) string {
	for _, event := range slices.Backward(f.Events) {
		if event.Source == state.SourceCache && event.Kind == "log" && strings.Contains(event.Summary, typeURL+" ") {
			return strings.Replace(event.Summary, typeURL, path.Ext(typeURL)[1:], 1)
		}
	}
	return ""
}

// contents names a few resources, and where a lone route or assignment leads.
func contents(typ string, resources map[string]state.Resource, count int) string {
	names := sortedKeys(resources)
	switch {
	case count == 1 && (typ == "RDS" || typ == "EDS"):
		return draw.Safe(names[0]) + " -> " + targets(resources[names[0]])
	case count > 3:
		return i18n.T("%d resources", count)
	}
	return orDash(list(names, count))
}

func (f frame) troubles(stream state.Stream) []string {
	const shown = 4
	var lines []string
	say := func(style draw.Style, text string) {
		lines = append(lines, draw.Wrap(draw.Safe(text), f.width, style)...)
	}
	for _, typ := range state.TypeOrder {
		switch sub, unused := stream.Types[typ], f.Snapshots[stream.Key].Types[typ]; {
		case sub.Watch == "discarded":
			say(draw.Plain, i18n.T("The logger says: %s", orDash(f.lastWarning(resource.TypeURL(typ)))))
		case sub.Cache == "linear" && unused.Count > 0:
			say(draw.Bad, i18n.T("NEVER READ: the snapshot has its own %s, %s", typ, contents(typ, unused.Resources, unused.Count)))
		case sub.Rejecting && sub.Looping:
			say(draw.Bad, i18n.T("NACK LOOP: %s %q has been sent and rejected %d times", typ, sub.Sent, sub.Nacks))
			say(draw.Plain, sub.Error)
		case sub.Error != "":
			say(draw.Plain, i18n.T("NACKs of %s: %d, the last of %q: %s", typ, sub.Nacks, sub.Sent, sub.Error))
		}
	}
	for _, typ := range state.TypeOrder {
		if applied := stream.Types[typ].Applied; len(applied) > 0 {
			say(draw.Bad, i18n.T("APPLIED ANYWAY: a rejected update changed %s %s", typ, list(applied, len(applied))))
		}
	}
	for _, w := range stream.Warming[:min(len(stream.Warming), shown)] {
		text := i18n.T("WARMING: %s %s waits for %s %s", w.Type, w.Name, w.Awaits[0].Type, w.Awaits[0].Name)
		if w.Replaces {
			text += i18n.T("; the old one serves")
		}
		if stream.Types[w.Type].Withheld {
			text += i18n.T("; no ACK until then")
		}
		say(draw.Bad, text)
	}
	for _, ref := range stream.Dangling[:min(len(stream.Dangling), shown)] {
		say(draw.Bad, i18n.T("BROKEN: %s %s leads to %s %s, which the client does not have", ref.FromType, ref.From, ref.Type, ref.Name))
	}
	// What is held of a stale type is why it is stale. The rest is only counted.
	telling := slices.DeleteFunc(slices.Clone(stream.Held), func(m state.HeldMessage) bool { return stream.Stale && !stream.Types[m.Type].Stale })
	telling = telling[:min(len(telling), shown)]
	for _, held := range telling {
		lines = append(lines, draw.Notable(i18n.T("held by the lab"))+"  "+draw.Safe(held.LocalSummary()))
	}
	if more := len(stream.Held) - len(telling); more > 0 {
		lines = append(lines, draw.Dim(i18n.T("Other messages held: %d.", more)))
	}
	return lines
}

// drawTraffic sets what each publish changed beside what it sent.
func drawTraffic(f frame) []string {
	const shown = 8
	rows := [][]string{}
	for _, p := range f.Publishes {
		if p.Streams == 0 {
			continue
		}
		label := []string{"SnapshotCache " + orDash(p.Version), strconv.Itoa(p.Changed)}
		if p.Cache == "linear" {
			label[0] = "LinearCache " + p.Version
		}
		if len(p.Sent) == 0 {
			rows = append(rows, append(label, "-", "0", "0"))
		}
		for _, name := range sortedKeys(p.Sent) {
			sent, waste := p.Sent[name], ""
			if sent.Resources > p.Changed {
				waste = draw.Bad(i18n.T("%d UNCHANGED", sent.Resources-p.Changed))
			}
			rows = append(rows, append(label, f.protocolOf(name), strconv.Itoa(sent.Resources), strconv.Itoa(sent.Bytes), waste))
			label = []string{"", ""}
		}
	}
	if len(rows) == 0 {
		return f.note(i18n.T("Nothing has been published while a client was connected."))
	}
	heading := draw.Heading(i18n.T("PUBLISH"), i18n.T("CHANGES"), i18n.T("SENT TO"), i18n.T("RESOURCES"), i18n.T("BYTES"))
	return draw.Table(f.width, append([][]string{heading}, rows[max(0, len(rows)-shown):]...)...)
}

func (f frame) protocolOf(name string) string {
	if slices.ContainsFunc(f.Streams, func(s state.Stream) bool { return s.Name == name && s.Delta }) {
		return draw.Safe(name) + " (Delta)"
	}
	return draw.Safe(name)
}
