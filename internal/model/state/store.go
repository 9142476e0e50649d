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
// must not call the Store, but for Whole.
type Store struct {
	*facts
	changes Share // what a change through this Store may have touched
}

type facts struct {
	mu        sync.Mutex
	sources   []Source
	observers []*observer
	timeline  timeline
	changed   chan struct{}

	working State  // each share as it was last built
	stale   Share  // the shares of working that have changed since
	current *State // a whole copy of working; nil until someone asks for this revision
}

type observer struct {
	reads   Share
	observe func(*State)
}

// NewStore returns the store of an empty lab.
func NewStore() *Store {
	f := &facts{changed: make(chan struct{}), working: State{Revision: revisions.Add(1)}}
	f.sources = []Source{{Share: ShareEvents, Fill: func(s *State) { s.Events = f.timeline.lend() }}}
	return &Store{facts: f, changes: ShareAll}
}

// For returns the same store, for an owner whose changes touch only the facts behind share.
func (s *Store) For(share Share) *Store { return &Store{facts: s.facts, changes: share} }

// AddSources adds contributors to the state.
func (s *Store) AddSources(sources ...Source) {
	s.For(ShareAll).Update(func() { s.sources = append(s.sources, sources...) })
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
	touched, lastEvent := s.changes|shareRevision, s.timeline.seq
	if change(s.timeline.add); s.timeline.seq != lastEvent {
		touched |= ShareEvents
	}
	for _, source := range s.sources {
		if source.Reads&touched != 0 {
			touched |= source.Share
		}
	}
	s.working.Revision, s.stale, s.current = revisions.Add(1), s.stale|touched&^shareRevision, nil
	for _, o := range s.observers {
		if o.reads&touched != 0 {
			o.observe(s.refresh(o.reads))
		}
	}
	close(s.changed)
	s.changed = make(chan struct{})
}

// Emit records an event that changes no other fact.
func (s *Store) Emit(event Event, detail Detail) (seq int64) {
	s.For(0).Record(func(emit Emit) { seq = emit(event, detail) })
	return seq
}

// LastSeq is the number of the latest event. Call it with the lock held.
func (s *Store) LastSeq() int64 { return s.timeline.seq }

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

// Observe calls observe now, and after every change to the shares that it reads, until stop
// is called. Only those shares of its argument are up to date, and it must not be kept.
func (s *Store) Observe(reads Share, observe func(*State)) (stop func()) {
	added := &observer{reads: reads, observe: observe}
	s.Locked(func() {
		s.observers = append(s.observers, added)
		observe(s.refresh(reads))
	})
	return func() {
		s.Locked(func() { s.observers = slices.DeleteFunc(s.observers, func(o *observer) bool { return o == added }) })
	}
}

// Revision is that of the current state, which it does not build.
func (s *Store) Revision() (revision int64) {
	s.Locked(func() { revision = s.working.Revision })
	return revision
}

// Current returns the state, and a channel that is closed when it is outdated.
func (s *Store) Current() (*State, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.Whole(), s.changed
}

// Whole is Current for an observer, or another caller that holds the lock.
func (s *Store) Whole() *State {
	if s.current == nil {
		s.current = new(*s.refresh(ShareAll))
	}
	return s.current
}

// refresh brings the wanted shares of the working state up to date.
func (f *facts) refresh(wanted Share) *State {
	for _, source := range slices.Backward(f.sources) {
		if source.Share&wanted != 0 {
			wanted |= source.Share | source.Reads
		}
	}
	due := wanted & f.stale
	f.working.empty(due)
	for _, source := range f.sources {
		if source.Share&due != 0 {
			source.Fill(&f.working)
		}
	}
	f.stale &^= due
	return &f.working
}

// Detail returns the full message of an event, or "" if it has none or has left
// the timeline.
func (s *Store) Detail(seq int64) string {
	var detail Detail
	s.Locked(func() {
		if i := slices.IndexFunc(s.timeline.events, func(e Event) bool { return e.Seq == seq }); i >= 0 {
			detail = s.timeline.details[i]
		}
	})
	if detail == nil {
		return ""
	}
	return detail()
}
