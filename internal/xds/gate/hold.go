package gate

import (
	"context"
	"slices"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// Direction is one half of a stream.
type Direction int

// The directions. ACKs and NACKs are requests.
const (
	Requests Direction = iota
	Responses
)

// Directions names each Direction.
var Directions = [...]string{Requests: "requests", Responses: "responses"}

// hold pauses one direction of a client's streams, present and future.
type hold struct {
	direction Direction
	steps     int // messages that may pass nonetheless
}

func (g *Gate) holdOn(s *stream, direction Direction) *hold {
	if h := g.holds[s.name]; h != nil && h.direction == direction {
		return h
	}
	return nil
}

func (g *Gate) enqueue(s *stream, direction Direction, m message, emit state.Emit) {
	s.queues[direction] = append(s.queues[direction], m)
	s.nudge(direction)
	if g.holdOn(s, direction) != nil {
		emit(state.Event{Source: state.SourceXDS, Kind: "held", Actor: s.name, Type: m.typ, Message: i18n.Say("held: ").Then(m.summary)}, nil)
	}
}

func (s *stream) nudge(direction Direction) {
	select {
	case s.wake[direction] <- struct{}{}:
	default:
	}
}

// changeHold runs a change to a client's hold, after which its messages may be free to pass.
func (g *Gate) changeHold(name string, change func()) {
	g.store.Update(func() {
		change()
		for _, s := range g.streams {
			if s.name == name {
				s.nudge(Requests)
				s.nudge(Responses)
			}
		}
	})
}

func (g *Gate) passable(s *stream, direction Direction) bool {
	h := g.holdOn(s, direction)
	return len(s.queues[direction]) > 0 && (h == nil || h.steps > 0)
}

func (g *Gate) dequeue(s *stream, direction Direction) {
	s.queues[direction] = slices.Delete(s.queues[direction], 0, 1)
	if h := g.holdOn(s, direction); h != nil {
		h.steps--
	}
}

// Hold pauses one direction for a client, which need not have connected yet, in
// place of any earlier hold on it.
func (g *Gate) Hold(name string, direction Direction) {
	g.changeHold(name, func() { g.holds[name] = &hold{direction: direction} })
}

// Step lets a client's oldest held message pass, and returns it in one line, or
// nil if none is waiting.
func (g *Gate) Step(name string) (summary i18n.Message, err error) {
	g.changeHold(name, func() {
		h := g.holds[name]
		if h == nil {
			err = notHeld(name)
			return
		}
		for _, s := range g.streams {
			if s.name == name && len(s.queues[h.direction]) > 0 {
				summary, h.steps = s.queues[h.direction][0].summary, 1
				return
			}
		}
	})
	return summary, err
}

// Release undoes Hold.
func (g *Gate) Release(name string) (err error) {
	g.changeHold(name, func() {
		if g.holds[name] == nil {
			err = notHeld(name)
		}
		delete(g.holds, name)
	})
	return err
}

func notHeld(name string) error {
	return fault.Usage.Wrap(i18n.Errorf("nothing of %s is held; first run: xds hold %[1]s requests", name))
}

// Cut ends a client's streams, and keeps it out until Admit.
func (g *Gate) Cut(ctx context.Context, name string) error {
	g.store.Update(func() {
		for _, s := range g.streams {
			if s.name == name {
				g.absent[name] = s.disconnection(state.Cut, "")
				s.end(errCut)
			}
		}
	})
	return g.store.Await(ctx, func() bool { return g.newest(name) == nil })
}

// Admit lets a client that was cut off or refused connect again.
func (g *Gate) Admit(name string) {
	g.store.Update(func() { delete(g.absent, name) })
}

func (g *Gate) newest(name string) *stream {
	for _, s := range slices.Backward(g.streams) {
		if s.name == name {
			return s
		}
	}
	return nil
}

// AwaitRequest runs send, and returns once the client's next request for typ has
// reached the gate.
func (g *Gate) AwaitRequest(ctx context.Context, name, typ string, send func() error) error {
	var s *stream
	var before int
	arrived := func() int {
		if sub := s.types[typ]; sub != nil {
			return sub.arrived
		}
		return 0
	}
	g.store.Locked(func() {
		if s = g.newest(name); s != nil {
			before = arrived()
		}
	})
	if s == nil {
		return i18n.Errorf("%s is not connected; first run: client reconnect %[1]s", name)
	}
	if err := send(); err != nil {
		return err
	}
	return g.store.Await(ctx, func() bool { return arrived() > before || g.newest(name) != s })
}
