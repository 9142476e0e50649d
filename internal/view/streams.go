package view

import (
	"fmt"

	"github.com/cplab/cplab/internal/draw"
	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/state"
)

// drawStreams shows every key and every stream, type by type.
func drawStreams(f frame) []string {
	if len(f.Snapshots) == 0 && len(f.Streams) == 0 {
		return f.note(i18n.T("The cache is empty, and no client is connected."))
	}
	return draw.Stack(f.snapshotTable(), f.streamTable())
}

func (f frame) snapshotTable() []string {
	rows := [][]string{draw.Heading(i18n.T("KEY"), i18n.T("TYPE"), i18n.T("VERSION"), i18n.T("RESOURCES"))}
	for _, key := range sortedKeys(f.Snapshots) {
		label := orDash(key)
		for _, typ := range state.TypeOrder {
			if held, ok := f.Snapshots[key].Types[typ]; ok {
				rows = append(rows, []string{label, typ, orDash(held.Version), list(sortedKeys(held.Resources), held.Count)})
				label = ""
			}
		}
	}
	return draw.Table(f.width, rows...)
}

func (f frame) streamTable() []string {
	if len(f.Streams) == 0 {
		return f.note(i18n.T("No client is connected."))
	}
	rows := [][]string{draw.Heading(i18n.T("STREAM"), i18n.T("TYPE"), i18n.T("ASKS FOR"), i18n.T("SENT"), i18n.T("ACKED"), i18n.T("WATCH"), "")}
	shown := f.Streams[:min(len(f.Streams), state.SampleSize)]
	for _, stream := range shown {
		labels := []string{draw.Strong(draw.Safe(stream.Name)), draw.Dim(i18n.T("key %s", orDash(stream.Key)))}
		for _, typ := range state.TypeOrder {
			sub, subscribed := stream.Types[typ]
			if !subscribed {
				continue
			}
			names, watch := "*", "-"
			if len(sub.Names) > 0 {
				names = list(sub.Names, len(sub.Names))
			}
			if sub.Parked {
				watch = i18n.T("parked")
			}
			labels = append(labels, "")
			rows = append(rows, []string{labels[0], typ, names, orDash(sub.Sent), orDash(sub.Acked), watch, condition(sub)})
			labels = labels[1:]
		}
	}
	if len(f.Streams) > len(shown) {
		rows = append(rows, []string{fmt.Sprintf("+%d", len(f.Streams)-len(shown))})
	}
	return draw.Table(f.width, rows...)
}
