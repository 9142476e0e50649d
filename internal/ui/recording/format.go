// Package recording saves what a lab showed, and shows it again with nothing running.
//
// A recording is JSON, one value on each line: a header, and then a frame for
// each moment. A frame holds only what differs from the one before, and each is
// written whole, so a file that is cut short is good up to the cut.
package recording

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/cplab/cplab/internal/model/state"
)

// Format is the version of the format that this cplab writes.
const Format = 2

type header struct {
	Format int `json:"cplab_recording"`
}

type frame struct {
	Time time.Time `json:"time"`
	// Slide is nil if it has not changed.
	Slide *slide `json:"words,omitempty"`
	// Change leads to the state, but for its events, from that of the frame before. It is nil
	// if they are the same.
	Change *change `json:"change,omitempty"`
	// WholeFields is format 1's Change: the top-level fields of the state that differ.
	WholeFields map[string]json.RawMessage `json:"state,omitempty"`
	// The timeline loses its first Drop events, keeps the next Keep, and then has Events.
	Drop   int           `json:"drop,omitempty"`
	Keep   int           `json:"keep,omitempty"`
	Events []state.Event `json:"events,omitempty"`
	// Details is the full message of each of Events that has one, by its number.
	Details map[int64]string `json:"details,omitempty"`
}

// stateAfter returns the state of this frame, given that of the one before.
func (f *frame) stateAfter(before *value) (*value, error) {
	if f.Change != nil {
		return before.with(*f.Change)
	}
	c := change{Fields: map[string]change{}}
	for name, field := range f.WholeFields {
		c.Fields[name] = change{Value: field}
	}
	return before.with(c)
}

// setEvents records how the timeline got from before to now.
func (f *frame) setEvents(before, now []state.Event) {
	same := func(a, b state.Event) bool { return a.Seq == b.Seq && a.Count == b.Count && a.Time.Equal(b.Time) }
	if len(now) > 0 {
		f.Drop = max(slices.IndexFunc(before, func(e state.Event) bool { return same(e, now[0]) }), 0)
	}
	for f.Drop+f.Keep < len(before) && f.Keep < len(now) && same(before[f.Drop+f.Keep], now[f.Keep]) {
		f.Keep++
	}
	f.Events = now[f.Keep:]
}

// timeline is the inverse of setEvents. It stays in bounds whatever a file says.
func (f *frame) timeline(before []state.Event) []state.Event {
	kept := before[min(max(f.Drop, 0), len(before)):]
	return append(slices.Clip(kept[:min(max(f.Keep, 0), len(kept))]), f.Events...)
}
