package gate

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/patience"
	"github.com/cplab/cplab/internal/xds/resource"
	"github.com/cplab/cplab/internal/xds/warming"
)

// ClientField is the node metadata in which a lab client gives its name, since
// several may share one node id.
const ClientField = "cplab.client"

// Client is what the gate must know of a lab client to tell when it is done.
type Client interface {
	// Kind is one of the state.Client constants.
	Kind() string
	// Wants lists what the client goes on to subscribe to once it has accepted
	// held. A Ref with no name stands for any request of its type.
	Wants(held resource.Set) []resource.Ref
}

// Expect makes the lab wait for a client to connect, subscribe and reply. Other
// clients are shown but never waited for, since they may do none of those.
func (g *Gate) Expect(name string, client Client) {
	g.store.Update(func() { g.clients[name], g.warming[name] = client, &warming.Tracker{} })
}

// Forget undoes Expect. The lab then waits for the client's stream to close.
func (g *Gate) Forget(name string) {
	g.changeHold(name, func() {
		g.clients[name] = nil
		delete(g.absent, name)
		delete(g.holds, name)
		delete(g.previous, name)
		delete(g.warming, name)
		g.depart(name)
	})
}

// Unsettled says what is still on its way, or returns "" if nothing is. The
// caller holds the store's lock and, where there are dumps, has applied one since its last command.
func (g *Gate) Unsettled() string {
	if g.upstream == nil || g.unreachable() && len(g.streams) == 0 {
		return ""
	}
	for _, s := range g.streams {
		client, ours := g.clients[s.name]
		if ours && client == nil {
			return i18n.T("%s has not disconnected", s.name)
		}
		if !g.drained(s, ours) {
			return i18n.T("messages of %s are still in flight", s.name)
		}
		if ours && !g.caughtUp(s, client) {
			return i18n.T("%s has not finished subscribing", s.name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(g.clients)) {
		if _, absent := g.absent[name]; g.clients[name] != nil && !absent && g.newest(name) == nil {
			return i18n.T("%s has not connected", name)
		}
	}
	if g.sight == WithDumps && len(g.dump.progress) != len(g.streams) {
		return i18n.T("the control plane has not yet closed a stream")
	}
	return ""
}

// drained reports whether the control plane has handled every request of s, and
// every message that is not held has passed. A loop never drains, and is excused.
func (g *Gate) drained(s *stream, ours bool) bool {
	progress, known := g.dump.progress[s.id]
	if !known && g.sight == WithDumps {
		return false
	}
	for direction, queue := range s.queues {
		// Someone else's client may have stopped reading.
		stuck := !ours && Direction(direction) == Responses && s.largestUnanswered() > 0
		if !stuck && g.passable(s, Direction(direction)) && slices.ContainsFunc(queue, func(m message) bool { return !g.loops(s, m.typ) }) {
			return false
		}
	}
	for typ, sub := range s.types {
		of := progress.Types[typ]
		handling := of.Busy || of.Requests != sub.requests || of.Responses != sub.received
		if g.sight == WireOnly {
			handling = sub.answerDue != nil
		}
		if handling && !g.loops(s, typ) {
			return false
		}
	}
	return true
}

// answerGrace is how long a server that gives no dumps has to answer a subscription. Nothing on
// the wire tells one that is slow from one that has nothing to send.
const answerGrace = time.Second

// AwaitNoAnswers does away with answerGrace, for a caller that itself waits for what must become true.
func (g *Gate) AwaitNoAnswers() { g.store.Locked(func() { g.unawaited = true }) }

// awaitAnswer keeps the lab unsettled until sub is answered, or answerGrace has passed.
func (g *Gate) awaitAnswer(ctx context.Context, sub *subscription) {
	due, cancel := patience.WithLimit(ctx, answerGrace, nil)
	sub.answerDue = due
	context.AfterFunc(due, func() {
		cancel()
		g.store.Update(func() {
			if sub.answerDue == due {
				sub.answerDue = nil
			}
		})
	})
}

// loops reports whether the same response keeps being sent, and will be again.
func (g *Gate) loops(s *stream, typ string) bool {
	sub := s.types[typ]
	if sub.repeats < 2 || g.holds[s.name] != nil {
		return false
	}
	if g.sight == WireOnly {
		return true
	}
	source, _ := g.dump.source(s.id, typ)
	return source.versions[typ] == sub.last.version && !slices.ContainsFunc(sub.last.resources, func(sent *resource.Resource) bool {
		cached := source.resources[typ][sent.Name]
		return cached == nil || cached.Digest != sent.Digest
	})
}

// hasLeft reports whether an Envoy wants nothing more of a type. It drops an empty response that
// was already on its way, and never replies to it.
func (s *stream) hasLeft(sub *subscription) bool {
	return s.agent == EnvoyAgent && !sub.wildcard && len(sub.names) == 0
}

func (g *Gate) caughtUp(s *stream, client Client) bool {
	if s.fences.pending() {
		return false
	}
	held := resource.Set{}
	for typ, sub := range s.types {
		if len(sub.unanswered) > 0 && !sub.withholding() && !s.hasLeft(sub) && !g.loops(s, typ) {
			return false
		}
		held[typ] = sub.holds
	}
	for _, ref := range client.Wants(held) {
		sub := s.types[ref.Type]
		if sub == nil || ref.Name != "" && !listed(sub.names, ref.Name) {
			return false
		}
	}
	return true
}

// Waiting reports whether a lab client lacks a resource that it needs.
func (g *Gate) Waiting(name string) (waiting bool) {
	g.store.Locked(func() {
		types := g.previous[name]
		if s := g.newest(name); s != nil {
			types = s.types
		}
		waiting = len(types) == 0
		for _, sub := range types {
			waiting = waiting || len(sub.holds) < len(sub.names)
		}
	})
	return waiting
}
