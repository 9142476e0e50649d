package view

import (
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// This file is for a control plane of which the lab sees only the wire.

// cacheViews have nothing to show of it.
var cacheViews = []string{"xds", "nodes", "watches", "traffic", "references", "chain", "layers"}

// heldTable is what one client has, type by type.
func (f frame) heldTable(stream state.Stream) []string {
	rows := [][]string{draw.Heading(i18n.T("TYPE"), i18n.T("ACKED"), i18n.T("CLIENT %s", draw.Safe(stream.Name)), "")}
	for _, typ := range state.TypeOrder {
		if sub, subscribed := stream.Types[typ]; subscribed {
			rows = append(rows, []string{typ, orDash(sub.Acked), contents(typ, sub.Holds, len(sub.Holds)), f.standing(stream, typ)})
		}
	}
	return draw.Table(f.width, rows...)
}

// drawControlPlane shows a program that is the control plane: a line for each of its clients, and the end of its log.
func drawControlPlane(f frame) []string {
	const shownClients, shownTroubles, shownLines = 5, 3, 14
	rows := [][]string{draw.Heading(i18n.T("CLIENT"), i18n.T("NODE CLAIMS"), i18n.T("HAS ENDPOINTS"), "")}
	var troubles []string
	for _, stream := range f.Streams[max(0, len(f.Streams)-shownClients):] {
		var leads []string
		endpoints := stream.Types["EDS"].Holds
		for _, name := range sortedKeys(endpoints) {
			leads = append(leads, draw.Safe(name)+" -> "+targets(endpoints[name]))
		}
		rows = append(rows, []string{draw.Safe(stream.Name), claims(stream.Name, stream.Node, stream.Cluster, nil), orDash(strings.Join(leads, ", ")), f.outcome(stream)})
		troubles = slices.Concat(troubles, f.troubles(stream))
	}
	clients := draw.Table(f.width, rows...)
	if len(f.Streams) == 0 {
		clients = f.note(i18n.T("No client is connected."))
	}
	lines := draw.Stack(f.programLines(), slices.Concat(clients, troubles[:min(len(troubles), shownTroubles)]))
	var tail []string
	for i := len(f.Program.Log); i > 0; i-- {
		longer := slices.Concat(f.logLines(f.Program.Log[i-1:i]), tail)
		if len(lines)+len(longer) >= shownLines {
			break
		}
		tail = longer
	}
	return draw.Stack(lines, tail)
}

// outcome says in a word or two how a client stands with all that it has asked for.
func (f frame) outcome(stream state.Stream) string {
	var silent []string
	for _, typ := range state.TypeOrder {
		switch sub, subscribed := stream.Types[typ]; {
		case sub.Rejecting:
			return draw.Bad(i18n.T("REJECTED") + " " + typ)
		case sub.Stale:
			return draw.Bad(i18n.T("STALE") + " " + typ)
		case subscribed && sub.Responses == 0:
			silent = append(silent, typ)
		}
	}
	switch {
	case len(stream.Warming) > 0:
		return draw.Bad(i18n.T("WARMING"))
	case len(silent) > 0:
		return draw.Notable(i18n.T("NO RESPONSE") + " " + strings.Join(silent, " "))
	case f.Replies[stream.Name] != "":
		return i18n.T("last answer: %s", draw.Safe(f.Replies[stream.Name]))
	}
	return ""
}
