package gate

import (
	"cmp"
	"slices"

	"github.com/cplab/cplab/internal/state"
	"github.com/cplab/cplab/internal/xds/resource"
)

// fill writes the xDS share of the state.
func (g *Gate) fill(s *state.State) {
	describe := describer{}
	for name, address := range s.Backends {
		describe[address] = name
	}

	s.Snapshots = map[string]state.Snapshot{}
	for key, held := range g.plane.snapshots {
		s.Snapshots[key] = state.Snapshot{
			Types: describe.types(held), References: held.references(),
			Consistent: held.inconsistent == "", Inconsistency: held.inconsistent,
		}
	}
	for _, p := range g.plane.publishes {
		p.Before, p.After = describe.types(p.before), describe.types(p.after)
		s.Publishes = append(s.Publishes, p.Publish)
	}
	for _, w := range g.plane.watches {
		s.Watches = append(s.Watches, state.Watch{
			Stream: w.Stream, Node: w.Node, Key: w.Key, Type: resource.ShortName(w.TypeURL), Version: w.Version, Names: w.Names,
		})
	}
	slices.SortFunc(s.Watches, func(a, b state.Watch) int {
		return cmp.Or(cmp.Compare(a.Stream, b.Stream), slices.Index(state.TypeOrder, a.Type)-slices.Index(state.TypeOrder, b.Type))
	})

	s.Clients = map[string]state.Stream{}
	for _, open := range g.streams {
		described := g.describeStream(open, describe)
		s.Streams = append(s.Streams, described)
		s.Clients[open.node] = described
	}
}

func (g *Gate) describeStream(s *stream, describe describer) state.Stream {
	progress, keyKnown := g.plane.progress[s.id]
	described := state.Stream{ID: s.id, Name: s.name, Node: s.node, Key: progress.Key, Client: "external", Types: map[string]state.Subscription{}}
	if client := g.clients[s.name]; client != nil {
		described.Client = client.Kind()
	}
	held, published := g.plane.snapshots[progress.Key]
	for typ, sub := range s.types {
		cached := held.resources[typ]
		_, parked := g.plane.parked[parkedKey{s.id, typ}]
		stale := keyKnown && published && sub.differsFrom(typ, cached)
		described.Stale = described.Stale || stale
		described.Types[typ] = state.Subscription{
			Names: sub.names, Sent: sub.sent, Acked: sub.acked, Error: sub.rejection,
			Stale: stale, Parked: parked, Holds: describe.resources(sub.holds),
			Missing:   slices.DeleteFunc(slices.Clone(sub.names), func(name string) bool { return cached[name] != nil }),
			AskedWith: sub.askedWith, SentSeq: sub.sentSeq, Responses: sub.responses, Bytes: sub.bytes,
		}
	}
	return described
}

// differsFrom compares content, since equal versions prove nothing.
func (sub *subscription) differsFrom(typ string, cached map[string]*resource.Resource) bool {
	for name, r := range cached {
		if held := sub.holds[name]; sub.wants(name) && (held == nil || held.Digest != r.Digest) {
			return true
		}
	}
	for name := range sub.holds {
		if cached[name] == nil && absenceDeletes(typ) {
			return true
		}
	}
	return false
}
