package gate

import (
	"maps"
	"slices"

	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/xds/resource"
)

// ClientField is the node metadata in which a lab client gives its name, since
// several may share one node id.
const ClientField = "cplab.client"

// Client is what the gate must know of a lab client to tell when it is done.
type Client interface {
	// Kind is "grpc" or "subscriber".
	Kind() string
	// Wants lists what the client goes on to subscribe to once it has accepted
	// held. A Ref with no name is a wildcard.
	Wants(held resource.Set) []resource.Ref
}

// Expect makes the lab wait for a client to connect, subscribe and reply. Other
// clients are shown but never waited for, since they may do none of those.
func (g *Gate) Expect(name string, client Client) {
	g.store.Update(func() { g.clients[name] = client })
}

// Forget undoes Expect. The lab then waits for the client's stream to close.
func (g *Gate) Forget(name string) {
	g.store.Update(func() { g.clients[name] = nil })
}

// Unsettled says what is still on its way, or returns "" if nothing is. The
// caller holds the store's lock, and has applied a dump since its last command.
func (g *Gate) Unsettled() string {
	if g.upstream == nil {
		return ""
	}
	connected := map[string]bool{}
	for _, s := range g.streams {
		connected[s.name] = true
		client, ours := g.clients[s.name]
		if ours && client == nil {
			return i18n.T("%s has not disconnected", s.name)
		}
		if !g.drained(s) {
			return i18n.T("messages of %s are still in flight", s.name)
		}
		if ours && !s.caughtUp(client) {
			return i18n.T("%s has not finished subscribing", s.name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(g.clients)) {
		if g.clients[name] != nil && !connected[name] {
			return i18n.T("%s has not connected", name)
		}
	}
	if len(g.plane.progress) != len(g.streams) {
		return i18n.T("the control plane has not yet closed a stream")
	}
	return ""
}

// drained reports whether the control plane has handled every request of s, and
// every response has reached the gate.
func (g *Gate) drained(s *stream) bool {
	progress, known := g.plane.progress[s.id]
	if !known {
		return false
	}
	if !progress.Busy && progress.Requests == s.requests && progress.Responses == s.responses {
		return true
	}
	// A NACK loop never drains, so it is enough that every other type is parked.
	loops := false
	for typ, sub := range s.types {
		version, parked := g.plane.parked[parkedKey{s.id, typ}]
		if sub.looping() && g.plane.snapshots[progress.Key].versions[typ] == sub.sent {
			loops = true
		} else if !parked || version != sub.acked {
			return false
		}
	}
	return loops
}

func (s *stream) caughtUp(client Client) bool {
	held := resource.Set{}
	for typ, sub := range s.types {
		if len(sub.unanswered) > 0 && !sub.looping() {
			return false
		}
		held[typ] = sub.holds
	}
	for _, ref := range client.Wants(held) {
		sub := s.types[ref.Type]
		if sub == nil || ref.Name != "" && !slices.Contains(sub.names, ref.Name) {
			return false
		}
	}
	return true
}

// Waiting reports whether a lab client lacks a resource that it needs.
func (g *Gate) Waiting(name string) (waiting bool) {
	g.store.Locked(func() {
		for _, s := range g.streams {
			for _, sub := range s.types {
				waiting = waiting || s.name == name && len(sub.holds) < len(sub.names)
			}
		}
	})
	return waiting
}
