package state

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
)

// revisions is shared by all stores, so that a viewer notices when one lab
// replaces another.
var revisions atomic.Int64

// Store is where the parts of one lab meet. Its lock guards every fact that a
// part contributes to the state, so a fact and its event change in one step, and
// events have one order.
//
// Every function passed to a Store runs under that lock. It must not block, and
// must not call the Store.
type Store struct {
	mu        sync.Mutex
	sources   []func(*State)
	observers []*func(*State)
	timeline  timeline
	revision  int64
	current   *State // nil until someone asks for this revision
	changed   chan struct{}
}

// NewStore returns the store of an empty lab.
func NewStore() *Store {
	return &Store{revision: revisions.Add(1), changed: make(chan struct{})}
}

// AddSource adds a part, which fills in its share of each new State. It must not
// hand over memory that it will modify later.
func (s *Store) AddSource(fill func(*State)) {
	s.Update(func() { s.sources = append(s.sources, fill) })
}

// Update runs change, and then announces a new state.
func (s *Store) Update(change func()) {
	s.Record(func(Emit) { change() })
}

// Emit puts an event on the timeline, and returns its number. detail may be nil.
type Emit func(event Event, detail Detail) int64

// Record is Update for a change that has events.
func (s *Store) Record(change func(Emit)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(s.timeline.add)
	s.revision, s.current = revisions.Add(1), nil
	for _, observe := range s.observers {
		(*observe)(s.build())
	}
	close(s.changed)
	s.changed = make(chan struct{})
}

// Emit records an event that changes no other fact.
func (s *Store) Emit(event Event, detail Detail) (seq int64) {
	s.Record(func(emit Emit) { seq = emit(event, detail) })
	return seq
}

// Locked runs a function that reads facts, or changes ones that no State shows.
func (s *Store) Locked(access func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	access()
}

// Await returns once ready does, asking again after each change.
func (s *Store) Await(ctx context.Context, ready func() bool) error {
	for {
		s.mu.Lock()
		done, changed := ready(), s.changed
		s.mu.Unlock()
		if done {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// Observe shows observe the current state and every later one, with none
// skipped, until stop is called.
func (s *Store) Observe(observe func(*State)) (stop func()) {
	s.Locked(func() {
		s.observers = append(s.observers, &observe)
		observe(s.build())
	})
	return func() {
		s.Locked(func() {
			s.observers = slices.DeleteFunc(s.observers, func(o *func(*State)) bool { return o == &observe })
		})
	}
}

// Revision is that of the current state, which it does not build.
func (s *Store) Revision() (revision int64) {
	s.Locked(func() { revision = s.revision })
	return revision
}

// Current returns the state, and a channel that is closed when it is outdated.
func (s *Store) Current() (*State, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.build(), s.changed
}

func (s *Store) build() *State {
	if s.current == nil {
		s.current = &State{Revision: s.revision, Events: s.timeline.events()}
		for _, fill := range s.sources {
			fill(s.current)
		}
	}
	return s.current
}

// Detail returns the full message of an event, or "" if it has none or has left
// the timeline.
func (s *Store) Detail(seq int64) string {
	var detail Detail
	s.Locked(func() {
		if i := slices.IndexFunc(s.timeline.entries, func(e entry) bool { return e.Seq == seq }); i >= 0 {
			detail = s.timeline.entries[i].detail
		}
	})
	if detail == nil {
		return ""
	}
	return detail()
}
