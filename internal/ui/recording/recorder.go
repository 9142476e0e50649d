package recording

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/control"
	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/model/verdict"
)

// frameGap bounds how fast a busy lab fills the file. The timeline keeps what
// happens in between.
const frameGap = 250 * time.Millisecond

// Recorder writes a lab's states to a file. It is safe for concurrent use.
type Recorder struct {
	lab  control.Lab
	stop context.CancelFunc
	done chan struct{}

	mu     sync.Mutex
	file   *os.File
	err    error
	busy   bool // the lesson is between two pages
	words  words
	fields map[string]json.RawMessage
	events []state.Event
}

// Record starts recording lab to a file, which must not exist, and which only its owner can read.
func Record(name string, lab control.Lab) (*Recorder, error) {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		err = i18n.Errorf("%s exists; name a new file for the recording", name)
	}
	if err != nil {
		return nil, fault.Usage.Wrap(err)
	}
	r := &Recorder{lab: lab, file: file, done: make(chan struct{}), err: json.NewEncoder(file).Encode(header{Format})}
	ctx, stop := context.WithCancel(context.Background())
	r.stop = stop
	go r.follow(ctx)
	return r, nil
}

func (r *Recorder) follow(ctx context.Context) {
	defer close(r.done)
	for seen := int64(0); ; {
		current, err := r.lab.State(ctx, seen)
		if err != nil {
			return
		}
		seen = current.Revision
		r.capture(nil)
		select {
		case <-time.After(frameGap):
		case <-ctx.Done():
			return
		}
	}
}

// Page records a lesson's page with the lab as it is now. While a page is busy,
// nothing is recorded: going back replays steps that the recording already has.
func (r *Recorder) Page(p page.Page) {
	r.mu.Lock()
	r.busy = p.Busy != ""
	r.mu.Unlock()
	if p.Kind != page.See && p.Kind != page.Verdict {
		p.Headline, p.Result, p.Caption = p.Title, "", p.Ask
	}
	if problem, found := verdict.FirstProblem(p.Checks); found {
		p.Headline, p.Caption, _ = strings.Cut(problem.Message, "\n")
	}
	r.capture(&words{Lesson: p.Lesson, View: p.View, Headline: p.Headline, Result: p.Result, Caption: p.Caption})
}

// Close records the last state, and reports whether everything was written.
func (r *Recorder) Close() error {
	r.stop()
	<-r.done
	r.capture(nil)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.busy = true
	if err := errors.Join(r.err, r.file.Close()); err != nil {
		return fault.Environment.Wrap(i18n.Errorf("the recording is incomplete: %w", err))
	}
	return nil
}

// capture writes a frame, unless nothing has changed. said is nil between pages.
func (r *Recorder) capture(said *words) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.busy || r.err != nil {
		return
	}
	current, err := r.lab.State(context.Background(), 0)
	if err != nil || len(current.Parts) == 0 && said == nil {
		return
	}
	f := frame{Time: time.Now(), Details: map[int64]string{}}
	if f.State, r.err = r.changedFields(current); r.err != nil {
		return
	}
	f.setEvents(r.events, current.Events)
	if said == nil {
		if len(f.State) == 0 && len(f.Events) == 0 {
			return
		}
		// The lab has moved on, so the page's words may no longer be true of it.
		said = &words{Lesson: r.words.Lesson, View: r.words.View}
	}
	if *said != r.words {
		f.Words = said
	} else if len(f.State) == 0 && len(f.Events) == 0 {
		return
	}
	for _, event := range f.Events {
		if detail, _ := r.lab.Detail(context.Background(), event.Seq); detail != "" {
			f.Details[event.Seq] = detail
		}
	}
	r.words, r.events = *said, current.Events
	r.err = json.NewEncoder(r.file).Encode(f) // in one write
}

func (r *Recorder) changedFields(current *state.State) (map[string]json.RawMessage, error) {
	bare := *current
	bare.Revision, bare.Events = 0, nil
	encoded, err := json.Marshal(&bare)
	if err != nil {
		return nil, err
	}
	fields, changed := map[string]json.RawMessage{}, map[string]json.RawMessage{}
	if err := json.Unmarshal(encoded, &fields); err != nil {
		return nil, err
	}
	for name, value := range fields {
		if !bytes.Equal(value, r.fields[name]) {
			changed[name] = value
		}
	}
	r.fields = fields
	return changed, nil
}
