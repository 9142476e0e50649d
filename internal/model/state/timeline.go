package state

import (
	"slices"
	"time"

	"github.com/cplab/cplab/internal/base/i18n"
)

// Where events come from.
const (
	SourceLab      = "lab"      // a command
	SourceXDS      = "xds"      // the xDS gate
	SourceRPC      = "rpc"      // a client's request to a backend
	SourceAPI      = "api"      // the API gate
	SourceCache    = "cache"    // the SnapshotCache
	SourceInformer = "informer" // an informer's handlers and store
	SourceQueue    = "queue"    // the workqueue
	SourceCode     = "code"     // the child's output, and its end
)

// Event is one entry of the timeline. Fields that do not apply to it are empty.
type Event struct {
	Seq  int64     `json:"seq"`
	Time time.Time `json:"time"`
	// Count is how often it has happened in a row or in a loop, and LastSeq is
	// the number of the latest time.
	Count   int   `json:"count"`
	LastSeq int64 `json:"lastSeq"`

	// Source is "lab", "xds", "rpc", "api", "cache", "informer", "queue" or "code".
	Source string `json:"source"`
	// Kind depends on the source: "request", "response", "ack" and "nack" for xds;
	// the verb, "held", or a watch event's type for api.
	Kind string `json:"kind"`
	// Actor is the client's name, or who made an API request.
	Actor string `json:"actor"`
	// Type is an xDS type's short name, or an API resource.
	Type string `json:"type"`
	// Subject is the name of the object, or the key.
	Subject string   `json:"subject"`
	Version string   `json:"version"`
	Nonce   string   `json:"nonce"`
	Names   []string `json:"names"`
	// Status is the HTTP status of an API request, and Injected is whether the lab made it up.
	Status   int  `json:"status"`
	Injected bool `json:"injected"`
	Failed   bool `json:"failed"`
	// Gist is what matters of the object that was read or written.
	Gist string `json:"gist"`
	// Summary is the event in one line, in English whatever the language.
	Summary string `json:"summary"`
	// Message and GistMessage, where the words are the lab's, are what Summary and Gist were written from.
	Message     i18n.Message `json:"message"`
	GistMessage i18n.Message `json:"gistMessage"`
}

// Detail renders an event's full message. It is called only if someone looks.
type Detail func() string

const (
	timelineSize = 500
	longestLoop  = 8
)

// timeline keeps the latest events. A run of events that repeats is kept once,
// with counts, so that a loop does not push out what led to it.
type timeline struct {
	seq     int64
	past    history
	events  []Event
	details []Detail // of each of events
	lent    bool     // a State holds events, which may then be appended to, but not changed
	loop    int      // the length of the loop that the last events form, or 0
	next    int      // the place in that loop of the event that would continue it
}

func (e Event) repeats(other Event) bool {
	return e.Source == other.Source && e.Actor == other.Actor && e.Summary == other.Summary
}

// absorb counts a repeat towards the event at an index.
func (t *timeline) absorb(i int, repeat Event, detail Detail) {
	if t.lent {
		t.events, t.lent = slices.Clone(t.events), false
	}
	e := &t.events[i]
	e.Count, e.LastSeq, e.Nonce, t.details[i] = e.Count+repeat.Count, repeat.LastSeq, repeat.Nonce, detail
}

func (t *timeline) add(event Event, detail Detail) int64 {
	t.seq++
	event.Seq, event.LastSeq, event.Count, event.Time = t.seq, t.seq, 1, time.Now()
	event.Type, event.Subject, event.Version = Clip(event.Type), Clip(event.Subject), Clip(event.Version)
	spell(&event.Summary, &event.Message)
	spell(&event.Gist, &event.GistMessage)

	if t.loop > 0 {
		if expected := len(t.events) - t.loop + t.next; t.events[expected].repeats(event) {
			t.absorb(expected, event, detail)
			t.next = (t.next + 1) % t.loop
			return t.seq
		}
		t.loop = 0
	}
	if len(t.events) == timelineSize {
		t.past.add(t.events[0])
		t.details[0] = nil
		t.events, t.details = t.events[1:], t.details[1:]
	}
	t.events, t.details = append(t.events, event), append(t.details, detail)
	t.foldLoop()
	return t.seq
}

// foldLoop merges the last events into those before them, if they are the same.
func (t *timeline) foldLoop() {
	end := len(t.events)
	for length := 1; length <= longestLoop && 2*length <= end; length++ {
		second := end - length
		if !slices.EqualFunc(t.events[second-length:second], t.events[second:], Event.repeats) {
			continue
		}
		for i := second; i < end; i++ {
			t.absorb(i-length, t.events[i], t.details[i])
		}
		t.events, t.details, t.loop, t.next = t.events[:second], t.details[:second], length, 0
		return
	}
}

// lend returns the events without copying them.
func (t *timeline) lend() []Event {
	t.lent = true
	return slices.Clip(t.events)
}
