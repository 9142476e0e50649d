package view

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/model/why"
)

// drawGateways sets each stage of a gateway beside what its status claims. Its
// focus is the instance's name; by default, the first that is behind. "types" adds
// the client's answer for each type.
func drawGateways(f frame) []string {
	names := sortedKeys(f.Gateways)
	if len(names) == 0 {
		return f.note(i18n.T("There is no GatewayInstance."))
	}
	name := f.focused(names)
	if name == "" {
		name = names[max(0, slices.IndexFunc(names, func(name string) bool { return f.Gateways[name].Behind != "" }))]
	}
	var others []string
	for _, other := range names {
		if other != name {
			others = append(others, draw.Safe(other)+": "+f.gatewayVerdict(f.Gateways[other]))
		}
	}
	return draw.Stack(f.stages(name), append([]string{f.gatewayVerdict(f.Gateways[name])}, others...))
}

func (f frame) stages(name string) []string {
	g, instance := f.Gateways[name], f.Instances[name]
	names := func(all []string) string { return cmp.Or(list(all, len(all)), i18n.T("none")) }
	holding := func(version string, pods []string) string {
		return i18n.T("version %s  endpoints %s", orDash(version), names(pods))
	}
	// Each stage copies the one above it, and the first that has not is marked.
	row := func(label, text string, behind ...string) []string {
		if slices.Contains(behind, g.Behind) {
			return []string{draw.Bad("!="), draw.Bad(label), text}
		}
		return []string{draw.Dim("v"), draw.Strong(label), text}
	}
	spec := fmt.Sprintf("%q  replicas %d  gen %d", instance.Message, instance.Replicas, instance.Generation)
	if g.Policy != "" {
		spec += "  lb-policy=" + g.Policy
	}
	deployment, client, status := "-", i18n.T("not connected"), i18n.T("not written")
	if applied := instance.Applied; applied.Exists {
		deployment = fmt.Sprintf("%q  replicas %d", applied.Message, applied.Replicas)
	}
	if g.Client != "" {
		client = holding(f.Clients[g.Key].Types["EDS"].Claimed, g.Accepted)
	}
	if c := g.Programmed; c.Status != "" {
		status = draw.Safe(fmt.Sprintf("Programmed=%s  %s  gen %d", c.Status, c.Reason, c.ObservedGeneration))
	}
	if g.FalseClaim {
		status = draw.Bad(status + "  <- " + i18n.T("NOT TRUE"))
	}
	rows := [][]string{
		{"", draw.Strong(i18n.T("spec of %s", draw.Safe(name))), draw.Safe(spec)},
		row("Deployment", deployment, state.BehindDeployment),
		row("Pods", names(g.Pods)+"  "+draw.Dim(i18n.T("(run by the lab, as local servers)"))),
		row(i18n.T("snapshot"), holding(g.Version, g.Published), state.BehindSnapshot),
		row(i18n.T("client")+" "+draw.Safe(g.Client), client, state.BehindClient, state.BehindRejected),
	}
	for _, answer := range f.answersByType(f.Clients[g.Key]) {
		rows = append(rows, []string{"", "", "  " + answer})
	}
	lines := draw.Table(f.width, append(rows, row("status", status, state.BehindStatus))...)
	return draw.Stack(lines, f.lastReply(g.Client))
}

// answersByType is worth its lines when the answers differ, or the focus is "types".
func (f frame) answersByType(stream state.Stream) []string {
	var answers []string
	differ := slices.Contains(f.focus, "types")
	for _, typ := range state.TypeOrder {
		sub, subscribed := stream.Types[typ]
		switch {
		case !subscribed:
			continue
		case sub.Rejecting && sub.Claimed != "":
			answers = append(answers, draw.Bad(typ+" NACK "+draw.Safe(sub.Sent))+"  "+i18n.T("keeps %s", draw.Safe(sub.Claimed)))
		case sub.Rejecting:
			answers = append(answers, draw.Bad(typ+" NACK "+draw.Safe(sub.Sent))+"  "+i18n.T("has nothing to keep"))
		default:
			answers = append(answers, typ+" ACK  "+orDash(sub.Claimed))
		}
		differ = differ || sub.Rejecting || sub.Claimed != stream.Types["EDS"].Claimed
	}
	if !differ {
		return nil
	}
	return answers
}

func (f frame) lastReply(client string) []string {
	requests := f.Requests[client]
	if len(requests) == 0 {
		return nil
	}
	if last := requests[len(requests)-1]; last.Error == "" {
		return []string{i18n.T("The last request got %q.", last.Reply)}
	}
	return []string{draw.Bad(i18n.T("The last request FAILED. To try again: client request %s", draw.Safe(client)))}
}

func (f frame) gatewayVerdict(g state.Gateway) string {
	if g.Behind == "" {
		return draw.Good(i18n.T("in sync, from spec to client to status"))
	}
	if g.FalseClaim {
		return draw.Bad(i18n.T("FALSE CLAIM: status says Programmed, but %s", why.Lag(g)))
	}
	if g.Behind == state.BehindClient && g.Version == f.Clients[g.Key].Types["EDS"].Claimed && !slices.Equal(g.Accepted, g.Published) {
		return draw.Notable(i18n.T("BEHIND: the client has the same version, but other endpoints"))
	}
	return draw.Notable(i18n.T("BEHIND: %s", why.Lag(g)))
}
