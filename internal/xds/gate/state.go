package gate

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/resource"
	"github.com/cplab/cplab/internal/xds/warming"
	"github.com/cplab/cplab/lab/wire"
)

// Fill writes the xDS share of the state. It names endpoints after the Backends in s.
func (g *Gate) Fill(s *state.State) {
	describe := newDescriber(s.Backends)
	options := g.dump.options
	s.ControlPlane = state.ControlPlane{ADS: options.ADS, Ordered: options.Ordered, Hash: options.Hash, Cache: options.Cache}
	if g.sight == WireOnly {
		s.ControlPlane.Hash, s.ControlPlane.Cache = state.Unknown, state.Unknown
		s.ControlPlane.Unreachable = g.unreachable()
	}
	s.Snapshots, s.Linear = map[string]state.Snapshot{}, describe.types(g.dump.linear)
	for key, held := range g.dump.snapshots {
		s.Snapshots[key] = state.Snapshot{
			Types: describe.types(held), References: held.references(),
			Consistent: held.inconsistent == "", Inconsistency: held.inconsistent, Orphans: held.orphans(),
		}
	}
	s.Publishes, s.Mutations = slices.Clone(g.dump.publishes), g.dump.mutations
	s.Watches, s.EndedWatches, s.WatchCounts = describeWatches(g.dump.watches), describeWatches(g.dump.ended), g.dump.watchCounts
	slices.SortStableFunc(s.Watches, func(a, b state.Watch) int {
		return cmp.Or(cmp.Compare(a.Stream, b.Stream), slices.Index(state.TypeOrder, a.Type)-slices.Index(state.TypeOrder, b.Type))
	})

	s.Clients, s.Disconnected = map[string]state.Stream{}, maps.Clone(g.absent)
	for name, client := range g.clients {
		if client != nil && g.unreachable() && g.newest(name) == nil {
			s.Disconnected[name] = state.Disconnection{Node: name, Reason: state.Unreachable}
		}
	}
	for _, open := range g.streams {
		described := g.describeStream(open, describe)
		s.Streams = append(s.Streams, described)
		if open.aggregated() || !open.ownEnvoy {
			s.Clients[open.node] = described
		}
	}
}

// ClientOf names the client on a node's newest stream, or returns "". The caller holds the store's lock.
func (g *Gate) ClientOf(node string) string {
	for _, open := range slices.Backward(g.streams) {
		if open.node == node {
			return open.name
		}
	}
	return ""
}

func describeWatches(watches []wire.Watch) []state.Watch {
	var described []state.Watch
	for _, w := range watches {
		described = append(described, state.Watch{
			ID: w.ID, Stream: w.Stream, Node: w.Node, Key: w.Key, Type: typeName(w.TypeURL),
			Version: w.Version, Names: w.Names, Delta: w.Delta, Status: w.Status,
		})
	}
	return described
}

func (g *Gate) describeStream(s *stream, describe describer) state.Stream {
	described := state.Stream{
		ID: s.id, Name: s.name, Node: s.node, Cluster: s.cluster, Metadata: s.metadata, Identity: s.identity, Delta: s.delta,
		Key: g.dump.progress[s.id].Key, Client: state.ClientExternal, Agent: s.agent, Types: map[string]state.Subscription{},
	}
	if client := g.clients[s.name]; client != nil {
		described.Client = client.Kind()
	}
	if h := g.holds[s.name]; h != nil {
		described.Holding = Directions[h.direction]
		for _, m := range s.queues[h.direction] {
			described.Held = append(described.Held, state.HeldMessage{Type: m.typ, Summary: m.summary.English(), Message: m.summary})
		}
	}
	warmingUp := s.warmingUp()
	for typ := range s.types {
		described.Types[typ] = g.describeSubscription(s, typ, s.inUse(typ, warmingUp), describe)
		described.Stale = described.Stale || described.Types[typ].Stale
	}
	described.Dangling, described.Warming = g.dangling(s, warmingUp), s.describeWarming(warmingUp)
	return described
}

func (g *Gate) describeSubscription(s *stream, typ string, inUse byName, describe describer) state.Subscription {
	sub, progress := s.types[typ], g.dump.progress[s.id].Types[typ]
	source, published := g.dump.source(s.id, typ)
	cached := source.resources[typ]
	described := state.Subscription{
		Names: sub.names, Wildcard: sub.wildcard, Acked: sub.acked, Claimed: sub.claimed, Error: sub.rejection, Nacks: sub.nacks,
		Stale:   published && s.differs(typ, inUse, cached),
		Missing: slices.DeleteFunc(slices.Clone(sub.names), func(name string) bool { return name == "*" || cached[name] != nil }),
		Holds:   describe.held(inUse), Confirmed: describe.held(sub.confirmed),
		Parked: progress.Status == wire.WatchParked, Watch: progress.Status, Cache: progress.Cache, Ignored: progress.Ignored && !s.hasLeft(sub),
		Withheld: sub.withholding(), Refused: sample(sub.refused), Applied: sample(sub.appliedAnyway()), Skipped: sample(slices.Sorted(maps.Keys(sub.ignored))),
		Unanswered: len(sub.unanswered) > 0 && !s.hasLeft(sub), Looping: g.loops(s, typ), AskedWith: sub.askedWith, SentSeq: sub.sentSeq,
		Responses: sub.traffic.Responses, Resources: sub.traffic.Resources, Bytes: sub.traffic.Bytes,
	}
	if sub.last != nil {
		described.Sent = sub.last.version
	}
	rolledBack := !s.delta && described.Parked && sub.claimed == source.versions[typ]
	described.Rejecting = sub.rejection != "" && (described.Stale && !rolledBack || described.Sent == source.versions[typ])
	if g.sight == WireOnly {
		described.Watch, described.Cache, described.Missing, described.Rejecting = state.Unknown, state.Unknown, nil, sub.rejection != ""
		described.Afresh, described.Stale = sub.fresh, len(sub.fresh.Differs) > 0
	}
	return described
}

// dangling lists the clusters that the client's routes lead to, and that it lacks
// or has no endpoints for.
func (g *Gate) dangling(s *stream, warmingUp []*warming.Entry) []state.Reference {
	if s.types[resource.CDS] == nil {
		return nil
	}
	holds := resource.Set{}
	for _, member := range slices.Backward(g.family(s)) {
		for typ := range member.types {
			if member == s {
				holds[typ] = s.inUse(typ, warmingUp)
			} else {
				holds[typ] = merged(holds[typ], member.types[typ].holds)
			}
		}
	}
	var dangling []state.Reference
	var follow func(from *resource.Resource)
	follow = func(from *resource.Resource) {
		for _, ref := range from.Refs {
			if ref.Type != resource.CDS && ref.Type != resource.EDS || len(dangling) == state.SampleSize {
				continue
			}
			// Of a new Cluster that is warming, what is missing is its endpoints.
			if to := cmp.Or(holds[ref.Type][ref.Name], s.types[ref.Type].taken(ref.Name)); to == nil {
				dangling = append(dangling, state.Reference{FromType: from.Type, From: from.Name, Type: ref.Type, Name: ref.Name})
			} else if from.Type != resource.CDS {
				follow(to)
			}
		}
	}
	for _, typ := range []string{resource.LDS, resource.RDS} {
		for _, name := range slices.Sorted(maps.Keys(holds[typ])) {
			follow(holds[typ][name])
		}
	}
	return dangling
}

func merged(a, b byName) byName {
	both := byName{}
	maps.Copy(both, a)
	maps.Copy(both, b)
	return both
}

func (sub *subscription) taken(name string) *resource.Resource {
	if sub == nil {
		return nil
	}
	return sub.holds[name]
}

// LastPublish is the number of the latest publish that could reach a client, or 0. The caller
// holds the store's lock.
func (g *Gate) LastPublish(name string) int64 {
	s := g.newest(name)
	for _, p := range slices.Backward(g.dump.publishes) {
		if s == nil || p.Cache == wire.CacheLinear || p.Key == g.dump.progress[s.id].Key {
			return p.Seq
		}
	}
	return 0
}
