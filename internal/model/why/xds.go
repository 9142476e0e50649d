package why

import (
	"maps"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

func streamSubjects(s *state.State) []subject {
	var found []subject
	taken := map[string]bool{}
	add := func(explain func() []Finding, names ...string) {
		found = append(found, subject{names: names, explain: explain})
		for _, name := range names {
			taken[name] = true
		}
	}
	for _, stream := range s.Streams {
		add(func() []Finding { return explainStream(s, stream) }, stream.Name, stream.Node)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Disconnected)) {
		add(func() []Finding { return []Finding{explainDisconnection(name, s.Disconnected[name])} }, name, s.Disconnected[name].Node)
	}
	for _, key := range slices.Sorted(maps.Keys(s.Snapshots)) {
		if !taken[key] && !slices.ContainsFunc(s.Streams, func(stream state.Stream) bool { return stream.Key == key }) {
			add(func() []Finding { return []Finding{unused(key)} }, key)
		}
	}
	return found
}

func unused(key string) Finding {
	return Finding{
		ID: "not-connected", Cause: i18n.T("not connected: no client is served from this snapshot"),
		Evidence: i18n.T("no open stream has a node that NodeHash turns into %q.", key),
		Repair:   i18n.T("point the client at the address from cplab env, over plaintext HTTP/2, and check its node id."),
	}
}

func explainDisconnection(name string, d state.Disconnection) Finding {
	switch d.Reason {
	case state.Cut:
		return Finding{
			ID: "disconnected", Cause: i18n.T("waiting: the lab has cut its stream"),
			Evidence: i18n.T("client disconnect keeps it out."), Repair: "client reconnect " + name,
		}
	case state.Oversize:
		return Finding{
			ID: "too-large", Cause: i18n.T("waiting: it hung up on a response that is probably too large for it"),
			Evidence: i18n.T("it was sent %s bytes and never replied. A gRPC client takes 4 MB by default.", d.Detail),
			Repair:   i18n.T("raise the client's limit on received messages, or publish less under its key."),
		}
	}
	return Finding{
		ID: "refused", Cause: i18n.T("waiting: the control plane ended its stream with an error"), Evidence: d.Detail,
		Repair: i18n.T("correct what the error names: the client's identity, its request, or a type that the MuxCache lacks. Then reconnect it."),
	}
}

func explainStream(s *state.State, stream state.Stream) []Finding {
	if len(stream.Held) > 0 {
		return []Finding{{
			ID: "held", Cause: i18n.T("waiting: the lab is holding its messages"),
			Evidence: i18n.T("%d in the gate, the oldest being: %s", len(stream.Held), stream.Held[0].LocalSummary()),
			Repair:   i18n.T("xds step %s, or xds release %[1]s", stream.Name),
		}}
	}
	var findings []Finding
	// Types that the lab does not know come last.
	types := slices.Sorted(maps.Keys(stream.Types))
	slices.SortStableFunc(types, func(a, b string) int { return rank(a) - rank(b) })
	for _, typ := range types {
		c := typeCase{s: s, stream: stream, typ: typ, sub: stream.Types[typ], cached: s.Source(stream, typ)}
		if finding, found := c.explain(); found && !slices.Contains(findings, finding) {
			findings = append(findings, finding)
		}
	}
	for _, ref := range stream.Dangling {
		// A cluster that is asked for by name has been reported as missing.
		if ref.Type == "CDS" && stream.Types["CDS"].Wildcard && len(findings) == 0 {
			findings = append(findings, Finding{
				ID: "missing-cluster", Cause: i18n.T("up to date, but its route to the cluster %s leads nowhere", ref.Name),
				Evidence: i18n.T("%s %s names that cluster, and the snapshot has none. It asks for all clusters at once, so it is not waiting for this one.", ref.FromType, ref.From),
				Repair:   i18n.T("add the resource or correct the name, and publish under a new version."),
			})
		}
	}
	if len(findings) == 0 && s.ControlPlane.WireOnly() {
		return []Finding{notJudged()}
	}
	return append(findings, inSync(i18n.T("what it has accepted of each type is what the cache holds for it.")))
}

func rank(typ string) int {
	if i := slices.Index(state.TypeOrder, typ); i >= 0 {
		return i
	}
	return len(state.TypeOrder)
}

func noSnapshot(s *state.State, stream state.Stream) Finding {
	finding := Finding{
		ID: "no-snapshot", Cause: i18n.T("waiting: the cache has no snapshot for it"),
		Evidence: i18n.T("NodeHash turns node %q into the key %q, and nothing is set under that key.", stream.Node, stream.Key),
		Repair:   i18n.T("publish a snapshot under the key %q.", stream.Key),
	}
	switch _, underID := s.Snapshots[stream.Node]; {
	case stream.Node == "" && stream.Key == "":
		finding.ID, finding.Repair = "no-node", i18n.T("give the client a node id; its first request has none.")
	case underID:
		finding.ID = "wrong-key"
		finding.Repair = i18n.T("publish under the key %q. The snapshot under its node id, %q, is never looked at.", stream.Key, stream.Node)
	case len(s.Snapshots) > 0:
		finding.Evidence += " " + i18n.T("There are snapshots under: %s.", few(slices.Sorted(maps.Keys(s.Snapshots))))
	}
	return finding
}

func few(names []string) string {
	const shown = 5
	if len(names) > shown {
		return strings.Join(names[:shown], ", ") + " " + i18n.T("and %d more", len(names)-shown)
	}
	return strings.Join(names, ", ")
}
