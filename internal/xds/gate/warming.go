package gate

import (
	"maps"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/resource"
	"github.com/cplab/cplab/internal/xds/warming"
)

// The user agents that warm their resources, and ignore an api_listener.
const (
	EnvoyAgent      = "envoy"
	SubscriberAgent = "cplab-subscriber"
)

func (s *stream) likeEnvoy() bool { return s.agent == EnvoyAgent || s.agent == SubscriberAgent }

func (s *stream) aggregated() bool { return s.defaultType == "" }

func (s *stream) ignores(r *resource.Resource) bool { return s.likeEnvoy() && warming.Ignored(r) }

// family is s and the other streams of its Envoy, which opens one for each config source.
func (g *Gate) family(s *stream) []*stream {
	family := []*stream{s}
	if s.agent == EnvoyAgent {
		for _, other := range g.streams {
			if other != s && other.name == s.name && (!other.aggregated() || !s.aggregated()) {
				family = append(family, other)
			}
		}
	}
	return family
}

// warm follows a response that is about to pass to a client like Envoy.
func (g *Gate) warm(s *stream, r *response) {
	if !s.likeEnvoy() {
		return
	}
	family := g.family(s)
	client := warming.Client{Asks: func(resource.Ref) bool { return true }, Holds: func(ref resource.Ref) *resource.Resource {
		for _, member := range family {
			if held := member.types[ref.Type].latest(ref.Name); held != nil {
				return held
			}
		}
		return nil
	}}
	if choosy, ok := g.clients[s.name].(interface{ Asks(resource.Ref) bool }); ok {
		client.Asks = choosy.Asks
	}
	update := warming.Update{Type: r.typ, Resources: r.resources, Removed: r.removed, Whole: !s.delta}
	for _, member := range family {
		if member == s || !resource.FullState(r.typ) {
			member.warming.Receive(update, client)
		}
	}
}

// latest is what the client will hold under a name if it accepts all that it has been sent.
func (sub *subscription) latest(name string) *resource.Resource {
	if sub == nil {
		return nil
	}
	for _, r := range slices.Backward(sub.unanswered) {
		if i, found := slices.BinarySearchFunc(r.resources, name, func(r *resource.Resource, name string) int { return strings.Compare(r.Name, name) }); found {
			return r.resources[i]
		}
	}
	return sub.holds[name]
}

// withhold takes in the last response, which the client has applied and does not reply to yet.
func (sub *subscription) withhold(s *stream) {
	if sub.beforeWithheld == nil {
		sub.beforeWithheld = maps.Clone(sub.holds)
	}
	sub.apply(s, sub.last, nil)
}

// withholding reports whether the client has handled every response, and keeps back a reply.
func (sub *subscription) withholding() bool {
	return sub.beforeWithheld != nil && len(sub.unanswered) > 0 || sub.arrived == 0
}

// resumeWarming carries a lab client's warming over to its new stream. There too it says nothing
// of Clusters while one is warming, so what it holds of them is carried over as well.
func (s *stream) resumeWarming(tracker *warming.Tracker) {
	s.warming = tracker
	if before := s.previous[resource.CDS]; before != nil && tracker.Withholds() {
		s.types[resource.CDS] = &subscription{wildcard: true, holds: maps.Clone(before.holds), accepted: before.accepted, acked: before.acked}
	}
}

// TimeOut ends those of a client's waits that its initial_fetch_timeout has ended.
func (g *Gate) TimeOut(name string, ended func(*warming.Entry) bool) {
	g.store.Update(func() {
		if tracker := g.warming[name]; tracker != nil {
			tracker.TimeOut(ended)
		}
	})
	g.SendFence(name)
}

// Warming reports whether a lab client has a resource that is. The caller holds the store's lock.
func (g *Gate) Warming(name string) bool {
	return g.warming[name] != nil && len(g.warming[name].Entries()) > 0
}

// warmingUp lists what the client has taken in, and does not use yet.
func (s *stream) warmingUp() []*warming.Entry {
	return slices.DeleteFunc(s.warming.Entries(), func(entry *warming.Entry) bool {
		sub := s.types[entry.Type]
		return sub == nil || sub.holds[entry.Name] == nil || sub.holds[entry.Name].Digest != entry.Digest
	})
}

// inUse is what the client serves with, of one type. The caller does not modify it.
func (s *stream) inUse(typ string, warmingUp []*warming.Entry) byName {
	holds, shared := s.types[typ].holds, true
	for _, entry := range warmingUp {
		if entry.Type != typ {
			continue
		}
		if shared {
			holds, shared = maps.Clone(holds), false
		}
		if delete(holds, entry.Name); entry.Previous != nil {
			holds[entry.Name] = entry.Previous
		}
	}
	return holds
}

func (s *stream) describeWarming(warmingUp []*warming.Entry) []state.Warming {
	var described []state.Warming
	for _, entry := range warmingUp[:min(len(warmingUp), state.SampleSize)] {
		w := state.Warming{Type: entry.Type, Name: entry.Name, Replaces: entry.Previous != nil}
		for _, ref := range entry.Awaits {
			w.Awaits = append(w.Awaits, state.ResourceName{Type: ref.Type, Name: ref.Name})
		}
		described = append(described, w)
	}
	return described
}
