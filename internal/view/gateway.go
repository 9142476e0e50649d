package view

import (
	"fmt"
	"slices"

	"github.com/cplab/cplab/internal/draw"
	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/state"
	"github.com/cplab/cplab/internal/why"
)

// drawGateways sets each stage of a gateway beside what its status claims. Its
// focus is the instance's name; by default, the first that is behind.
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
			others = append(others, draw.Safe(other)+": "+gatewayVerdict(f.Gateways[other]))
		}
	}
	return draw.Stack(f.stages(name), []string{gatewayVerdict(f.Gateways[name])}, others)
}

func (f frame) stages(name string) []string {
	g, instance := f.Gateways[name], f.Instances[name]
	names := func(all []string) string { return orDash(list(all, len(all))) }
	row := func(label, text string, behind ...string) []string {
		mark := ""
		if slices.Contains(behind, g.Behind) {
			mark = draw.Bad("!=")
		}
		return []string{draw.Strong(label), mark, text}
	}
	spec := fmt.Sprintf("%s  gen %d  %q x%d", name, instance.Generation, instance.Message, instance.Replicas)
	if g.Policy != "" {
		spec += "  lb-policy=" + g.Policy
	}
	deployment, client, status := "-", i18n.T("not connected"), "-"
	if applied := instance.Applied; applied.Exists {
		deployment = fmt.Sprintf("%q x%d", applied.Message, applied.Replicas)
	}
	if g.Client != "" {
		client = draw.Safe(g.Client) + "  -> " + names(g.Accepted)
	}
	if c := g.Programmed; c.Status != "" {
		status = draw.Safe(fmt.Sprintf("Programmed=%s  gen %d  %s", c.Status, c.ObservedGeneration, c.Reason))
	}
	if g.FalseClaim {
		status = draw.Bad(status)
	}
	rows := [][]string{
		row("spec", draw.Safe(spec)),
		row("Deployment", deployment, state.BehindDeployment),
		row("Pods", names(g.Pods)+"  "+draw.Dim(i18n.T("(run by the lab, as local servers)"))),
		row("snapshot", orDash(g.Version)+"  -> "+names(g.Published), state.BehindSnapshot),
		row(i18n.T("client"), client, state.BehindClient, state.BehindRejected),
	}
	stream := f.Clients[g.Key]
	for _, typ := range state.TypeOrder {
		if sub, subscribed := stream.Types[typ]; subscribed {
			answer := i18n.T("has %s", orDash(sub.Claimed))
			if sub.Rejecting {
				answer += "  " + draw.Bad("NACK "+draw.Safe(sub.Sent))
			}
			rows = append(rows, []string{"", "", "  " + typ + " " + answer})
		}
	}
	if requests := f.Requests[g.Client]; len(requests) > 0 {
		rows = append(rows, row(i18n.T("last reply"), draw.Safe(requests[len(requests)-1].Reply)))
	}
	return draw.Table(f.width, append(rows, row("status", status, state.BehindStatus))...)
}

func gatewayVerdict(g state.Gateway) string {
	if g.Behind == "" {
		return draw.Good(i18n.T("in sync, from spec to client to status"))
	}
	if g.FalseClaim {
		return draw.Bad(i18n.T("FALSE CLAIM: status says Programmed, but %s", why.Lag(g)))
	}
	return draw.Notable(i18n.T("BEHIND: %s", why.Lag(g)))
}
