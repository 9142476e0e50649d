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
		add(func() []Finding { return []Finding{explainDisconnection(s, name, s.Disconnected[name])} }, name, s.Disconnected[name].Node)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Envoys)) {
		if e := s.Envoys[name]; e.Exit != "" {
			add(func() []Finding { return []Finding{ended(name, e)} }, name)
		}
	}
	if s.ControlPlane.Unreachable && len(found) == 0 {
		add(func() []Finding { return []Finding{unreachable(s)} }, s.ControlPlane.Upstream)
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

func explainDisconnection(s *state.State, name string, d state.Disconnection) Finding {
	switch d.Reason {
	case state.Unreachable:
		return unreachable(s)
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
	findings := explainTypes(s, stream)
	if len(findings) == 0 {
		findings = []Finding{first(streamCase{s, stream}.explain, func() Finding { return upToDate(s, stream) })}
	}
	if e, isEnvoy := s.Envoys[stream.Name]; isEnvoy && stream.Types["CDS"].Wildcard {
		return withAdmin(e, findings)
	}
	return findings
}

func explainTypes(s *state.State, stream state.Stream) (findings []Finding) {
	// Types that the lab does not know come last.
	types := slices.Sorted(maps.Keys(stream.Types))
	slices.SortStableFunc(types, func(a, b string) int { return rank(a) - rank(b) })
	found := map[string]Finding{}
	for _, typ := range types {
		found[typ] = typeCase{s: s, stream: stream, typ: typ, sub: stream.Types[typ], cached: s.Source(stream, typ)}.explain()
	}
	for _, typ := range types {
		finding := found[typ]
		// Where something is wrong with what it waits for, warming is only the symptom.
		symptom := finding.ID == "warming" && slices.ContainsFunc(stream.Warming, func(w state.Warming) bool {
			return w.Type == typ && found[w.Awaits[0].Type].ID != ""
		})
		if finding.ID != "" && !symptom && !slices.Contains(findings, finding) {
			finding.Evidence += waitingFor(stream, typ)
			findings = append(findings, finding)
		}
	}
	return findings
}

// upToDate is the answer where no cause was found.
func upToDate(s *state.State, stream state.Stream) Finding {
	types := slices.DeleteFunc(slices.Clone(state.TypeOrder), func(typ string) bool { _, asks := stream.Types[typ]; return !asks })
	if len(types) == 0 {
		return unjudged(i18n.T("it has not asked for anything yet."))
	}
	finding := inSync(i18n.T("the content of its %s with the cache's.", strings.Join(types, ", ")))
	if s.ControlPlane.WireOnly() {
		finding = comparedAfresh(stream, types)
	}
	// An Envoy may have further streams, for one type each.
	if _, hasClusters := stream.Types["CDS"]; finding.ID != InSync || !hasClusters {
		return finding
	}
	finding.Evidence += " " + i18n.T("It has every Cluster that its routes name.")
	switch requests := s.Requests[stream.Name]; {
	case len(requests) > 0 && !requests[len(requests)-1].Old:
		finding.Evidence += " " + i18n.T("Its last request was answered by %s.", requests[len(requests)-1].Reply)
	default:
		finding.Evidence += " " + i18n.T("No request has tried this configuration.")
	}
	return finding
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
