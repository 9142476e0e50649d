package view

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

var gatewayViews = []definition{{"trace", []string{state.PartGateway}, drawTrace}, {"gateway", []string{state.PartGateway}, drawGateways}}

// The lanes of the trace, from left to right.
const (
	laneUser = iota
	laneAPI
	laneStore
	laneWorker
	laneCache
	laneClient
	lanes
)

const (
	laneWidth = 7
	timeWidth = 7
	shownHops = 15
)

var hopLanes = map[string][2]int{
	state.HopWrite: {laneUser, laneAPI}, state.HopWatch: {laneAPI, laneStore}, state.HopRound: {laneStore, laneWorker},
	state.HopDeployment: {laneWorker, laneAPI}, state.HopPods: {laneAPI, laneAPI}, state.HopIndex: {laneAPI, laneStore},
	state.HopSnapshot: {laneWorker, laneCache}, state.HopResponse: {laneCache, laneClient}, state.HopACK: {laneClient, laneCache},
	state.HopNACK: {laneClient, laneCache}, state.HopStatus: {laneWorker, laneAPI}, state.HopRequest: {laneClient, laneUser},
}

// drawTrace is a sequence diagram of what has followed from the user's latest
// write, with the time since that write, and the gate at which it waits.
func drawTrace(f frame) []string {
	hops := f.Trace.Hops
	if len(hops) == 0 {
		return f.note(i18n.T("Nothing to trace yet. Change a GatewayInstance, as in: object patch gi/demo spec.message=hi"))
	}
	heading := draw.Fit(i18n.T("time"), timeWidth)
	for _, name := range []string{i18n.T("user"), "API", "store", "worker", "cache", i18n.T("client")} {
		heading += draw.Fit(name, laneWidth)
	}
	lines := []string{draw.Strong(strings.TrimRight(heading, " "))}

	var waiting []string
	if next := f.Trace.Next; next != "" {
		waiting = []string{hopLine("", next, '.', i18n.T("PAUSED: %s", hopName(next)), draw.Notable)}
	}
	shown := hops
	if room := shownHops - len(waiting); len(hops) > room {
		shown = hops[len(hops)-room+1:]
		lines = append(lines, draw.Dim(i18n.T("(%d earlier hops)", len(hops)-len(shown))))
	}
	for _, hop := range shown {
		style := draw.Plain
		if hop.Failed {
			style = draw.Bad
		}
		items := draw.Safe(strings.Join(hop.Items, " "))
		if hop.Kind == state.HopRequest && !hop.Failed {
			items = `"` + items + `"`
		}
		lines = append(lines, hopLine(elapsed(hop.Time.Sub(hops[0].Time)), hop.Kind, '-', hopName(hop.Kind)+" "+items, style))
	}
	lines = append(lines, waiting...)
	if g, exists := f.Gateways[f.Trace.Instance]; exists {
		lines = append(lines, f.gatewayVerdict(g))
	}
	return lines
}

func elapsed(d time.Duration) string {
	if d < 10*time.Second {
		return fmt.Sprintf("%dms", d.Milliseconds())
	}
	return fmt.Sprintf("%.0fs", d.Seconds())
}

func hopLine(when, kind string, shaft byte, text string, style draw.Style) string {
	row := []byte(strings.Repeat("|"+strings.Repeat(" ", laneWidth-1), lanes))[:(lanes-1)*laneWidth+1]
	from, to := hopLanes[kind][0]*laneWidth, hopLanes[kind][1]*laneWidth
	left, right := min(from, to), max(from, to)
	copy(row[left:], slices.Repeat([]byte{shaft}, right-left))
	switch row[from], row[to] = 'o', '|'; {
	case from < to:
		row[to-1] = '>'
	case from > to:
		row[to+1] = '<'
	default:
		row[from] = '*'
	}
	return draw.Dim(draw.Fit(when, timeWidth)+" "+string(row[:left])) + style(string(row[left:right+1])) + draw.Dim(string(row[right+1:])) + " " + style(text)
}

func hopName(kind string) string {
	switch kind {
	case state.HopWrite:
		return i18n.T("writes")
	case state.HopWatch:
		return i18n.T("watch event")
	case state.HopRound:
		return i18n.T("from the queue: round")
	case state.HopDeployment:
		return "Deployment"
	case state.HopPods:
		return i18n.T("lab runs Pods")
	case state.HopIndex:
		return i18n.T("Pod index")
	case state.HopSnapshot:
		return "SetSnapshot"
	case state.HopResponse:
		return i18n.T("response")
	case state.HopACK, state.HopNACK:
		return strings.ToUpper(kind)
	case state.HopRequest:
		return i18n.T("request gets")
	}
	return kind
}
