package code

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/cplab/cplab/internal/cluster/apigate"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/lab/wire"
)

// observer puts what a child says, prints and dies of on the timeline.
func (p *Part) observer(c *child) runner.Observer {
	return runner.Observer{
		Changed: c.signal,
		Note:    func(note wire.Note) { p.recordNote(c, note) },
		Printed: func(line string) {
			p.store.Emit(state.Event{Source: state.SourceCode, Kind: "print", Summary: line}, nil)
		},
		Ended: func(reason error) { p.recordEnd(c, reason) },
	}
}

func (p *Part) recordNote(c *child, note wire.Note) {
	if p.Noted != nil {
		p.Noted(note)
	}
	event := noteEvent(note)
	if note.Source != state.SourceCache {
		event.Actor = apigate.Controller
	}
	p.store.For(0).Record(func(emit state.Emit) {
		c.notes++
		emit(event, nil)
	})
}

// AwaitNotes returns once the notes that came before a request are on the timeline. A request
// that does not count them, as from a program that sends none, does not wait.
func (p *Part) AwaitNotes(request *http.Request) {
	sent, _ := strconv.ParseInt(request.Header.Get(wire.NotesHeader), 10, 64)
	// If the request is given up, its order no longer matters.
	_ = p.store.Await(request.Context(), func() bool { return p.child == nil || p.child.notes >= sent || p.child.ended != nil })
}

func (p *Part) recordEnd(c *child, reason error) {
	p.detach()
	p.store.Record(func(emit state.Emit) {
		c.ended = reason
		headline, _, _ := strings.Cut(reason.Error(), "\n")
		emit(state.Event{Source: state.SourceCode, Kind: "crash", Failed: true, Summary: headline}, reason.Error)
	})
}
