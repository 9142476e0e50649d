package state

import "slices"

// HistorySize bounds the events that KeepHistory keeps.
const HistorySize = 50_000

// history is the events that have left the timeline.
type history struct {
	wanted bool
	events []Event
	lost   bool
}

func (h *history) add(event Event) {
	if h.wanted && len(h.events) < HistorySize {
		h.events = append(h.events, event)
	} else {
		h.lost = true
	}
}

// KeepHistory keeps, for History, the events that leave the timeline from now on.
func (s *Store) KeepHistory() { s.Locked(func() { s.timeline.past.wanted = true }) }

// History returns the state with every event that there has been, and whether that is all of them.
func (s *Store) History() (current *State, complete bool) {
	s.Locked(func() {
		past := &s.timeline.past
		if current, complete = s.Whole(), !past.lost; len(past.events) > 0 {
			current = new(*current)
			current.Events = slices.Concat(past.events, current.Events)
		}
	})
	return current, complete
}
