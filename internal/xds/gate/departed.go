package gate

import (
	"maps"
	"slices"

	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/resource"
)

// keptDeparted is how many clients that have gone the gate remembers, in case they return.
const keptDeparted = 2048

// remember keeps what the client of a stream that has closed still holds.
func (g *Gate) remember(s *stream) {
	if client, ours := g.clients[s.name]; client != nil || !ours {
		// A stream that ends early has not asked for every type that its client holds.
		held := subscriptions{}
		if clusters := s.types[resource.CDS]; clusters != nil && clusters.withholding() && clusters.last != nil {
			clusters.accepted = clusters.last.version // as it will say on its next stream
		}
		maps.Copy(held, s.previous)
		maps.Copy(held, s.types)
		g.previous[s.name] = held
	}
	g.depart(s.name)
}

// depart forgets the client that left longest ago, once there are too many.
func (g *Gate) depart(name string) {
	g.departed = append(slices.DeleteFunc(g.departed, func(other string) bool { return other == name }), name)
	if len(g.departed) <= keptDeparted {
		return
	}
	oldest := g.departed[0]
	g.departed = slices.Delete(g.departed, 0, 1)
	if g.clients[oldest] == nil && g.newest(oldest) == nil && g.absent[oldest].Reason != state.Cut {
		delete(g.clients, oldest)
		delete(g.previous, oldest)
		delete(g.absent, oldest)
		delete(g.traffic, oldest)
		delete(g.fenced, oldest)
	}
}
