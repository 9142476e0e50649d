package view

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// drawStreams shows every key and every stream, type by type.
func drawStreams(f frame) []string {
	if upstream := f.ControlPlane.Upstream; upstream != "" {
		heading := f.note(i18n.T("The control plane is yours, at %s. The lab sees only its wire.", draw.Safe(upstream)))
		if f.ControlPlane.Unreachable {
			heading = draw.Wrap(i18n.T("The control plane at %s does not answer.", draw.Safe(upstream)), f.width, draw.Bad)
		}
		return draw.Stack(heading, f.clientLines())
	}
	if len(f.Snapshots)+len(f.Linear)+len(f.Streams)+len(f.Disconnected) == 0 {
		return f.note(i18n.T("The cache is empty, and no client is connected."))
	}
	return draw.Stack(f.snapshotTable(), f.clientLines())
}

func (f frame) clientLines() []string {
	lines := append(f.streamTable(), f.disconnections()...)
	for _, name := range sortedKeys(f.Envoys) {
		lines = append(lines, f.envoyFacts(name)...)
	}
	return lines
}

// settings says how the control plane was made, in the library's own terms.
func (f frame) settings() string {
	words := []string{"ads=" + strconv.FormatBool(f.ControlPlane.ADS), "hash=" + draw.Safe(f.ControlPlane.Hash), "cache=" + f.ControlPlane.Cache}
	if f.ControlPlane.Ordered {
		words = append(words, "ordered")
	}
	return draw.Dim(strings.Join(words, " "))
}

func (f frame) snapshotTable() []string {
	rows := [][]string{draw.Heading(i18n.T("KEY"), i18n.T("TYPE"), i18n.T("VERSION"), i18n.T("RESOURCES"))}
	add := func(label string, types map[string]state.SnapshotType) {
		for _, typ := range state.TypeOrder {
			if held, ok := types[typ]; ok {
				rows = append(rows, []string{label, typ, orDash(held.Version), list(sortedKeys(held.Resources), held.Count)})
				label = ""
			}
		}
	}
	for _, key := range sortedKeys(f.Snapshots) {
		add(orDash(key), f.Snapshots[key].Types)
	}
	add("LinearCache", f.Linear)
	lines := draw.Table(f.width, rows...)
	if draw.Width(lines[0])+draw.Width(f.settings()) < f.width {
		lines[0] = draw.Spread(lines[0], f.settings(), f.width)
	}
	return lines
}

func (f frame) streamTable() []string {
	if len(f.Streams) == 0 {
		return f.note(i18n.T("No client is connected."))
	}
	rows := [][]string{draw.Heading(
		i18n.T("STREAM"), i18n.T("TYPE"), i18n.T("ASKS FOR"), i18n.T("SENT"), i18n.T("ACKED"), i18n.T("BYTES"), i18n.T("WATCH"), "")}
	shown := f.Streams[:min(len(f.Streams), state.SampleSize)]
	for _, stream := range shown {
		labels := []string{draw.Strong(draw.Safe(stream.Name)), draw.Dim(i18n.T("key %s", orDash(stream.Key)))}
		if stream.Client == state.ClientEnvoy {
			labels = append(labels, draw.Dim("Envoy"))
		}
		if stream.Delta {
			labels = append(labels, draw.Dim("Delta"))
		}
		if stream.Identity != "" {
			labels = append(labels, draw.Dim("mTLS"))
		}
		if stream.Holding != "" {
			labels = append(labels, draw.Notable(i18n.T("%d held", len(stream.Held))))
		}
		for _, typ := range state.TypeOrder {
			sub, subscribed := stream.Types[typ]
			if !subscribed {
				continue
			}
			names := orDash(list(sub.Names, len(sub.Names)))
			if sub.Wildcard {
				names = "*"
			}
			labels = append(labels, "")
			rows = append(rows, []string{
				labels[0], typ, names, orDash(sub.Sent), orDash(sub.Acked), strconv.Itoa(sub.Bytes), watchStatus(sub.Watch), f.standing(stream, typ),
			})
			labels = labels[1:]
		}
	}
	if len(f.Streams) > len(shown) {
		rows = append(rows, []string{fmt.Sprintf("+%d", len(f.Streams)-len(shown))})
	}
	return draw.Table(f.width, rows...)
}

func (f frame) disconnections() []string {
	var lines []string
	for _, name := range sortedKeys(f.Disconnected) {
		text := i18n.T("%s is DISCONNECTED", draw.Safe(name))
		if d := f.Disconnected[name]; d.Reason == state.Refused {
			text = i18n.T("%s was REFUSED: %s", draw.Safe(name), draw.Safe(d.Detail))
		}
		lines = append(lines, draw.Wrap(text, f.width, draw.Bad)...)
	}
	return lines
}

// standing says in a word how one type on one stream stands.
func (f frame) standing(stream state.Stream, typ string) string {
	if f.lacksSnapshot(stream) && stream.Types[typ].Cache != "linear" {
		return draw.Bad(i18n.T("NO SNAPSHOT"))
	}
	if !stream.Types[typ].Rejecting && slices.ContainsFunc(stream.Warming, func(w state.Warming) bool { return w.Type == typ }) {
		return draw.Bad(i18n.T("WARMING"))
	}
	return condition(stream.Types[typ])
}

func condition(sub state.Subscription) string {
	switch {
	case sub.Rejecting:
		return draw.Bad(i18n.T("REJECTED"))
	case sub.Stale && len(sub.Holds) == 0: // it has nothing that could be out of date
		return draw.Bad(i18n.T("WAITING"))
	case sub.Stale:
		return draw.Bad(i18n.T("STALE"))
	case len(sub.Missing) > 0:
		return draw.Bad(i18n.T("MISSING %s", list(sub.Missing, len(sub.Missing))))
	case len(sub.Skipped) > 0:
		return draw.Notable(i18n.T("IGNORES %s", list(sub.Skipped, len(sub.Skipped))))
	case sub.Cache == state.Unknown && sub.Responses == 0:
		return draw.Notable(i18n.T("NO RESPONSE"))
	case sub.Cache == state.Unknown && !sub.Afresh.Answered:
		return draw.Dim(i18n.T("not judged"))
	}
	return draw.Good(i18n.T("in sync"))
}

func (f frame) lacksSnapshot(stream state.Stream) bool {
	_, published := f.Snapshots[stream.Key]
	return !published && !f.ControlPlane.WireOnly()
}
