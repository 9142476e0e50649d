package recording

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"reflect"
	"sync"
	"time"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/control"
	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/model/state"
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
	slide  slide
	state  json.RawMessage // without its events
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
	r.capture(new(slideOf(p)))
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

// capture writes a frame, unless nothing has changed. shown is nil between pages.
func (r *Recorder) capture(shown *slide) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.busy || r.err != nil {
		return
	}
	current, err := r.lab.State(context.Background(), 0)
	if err != nil || len(current.Parts) == 0 && shown == nil {
		return
	}
	bare := *current
	bare.Revision, bare.Events = 0, nil
	bare.Program.Log = nil // a program may print a Secret
	var encoded json.RawMessage
	if encoded, r.err = json.Marshal(&bare); r.err != nil {
		return
	}
	f := frame{Time: time.Now(), Details: map[int64]string{}}
	if !bytes.Equal(r.state, encoded) {
		f.Change = new(diff(r.state, encoded))
	}
	f.setEvents(r.events, current.Events)
	if shown == nil {
		// In a lesson, a change with no event is only the lab catching up, and waits for the next frame.
		if len(f.Events) == 0 && (f.Change == nil || r.slide.Lesson != "") {
			return
		}
		// The lab has moved on, so the page's words may no longer be true of it.
		shown = &slide{Lesson: r.slide.Lesson, View: r.slide.View, Goal: r.slide.Goal}
	}
	if !reflect.DeepEqual(*shown, r.slide) {
		f.Slide = shown
	} else if f.Change == nil && len(f.Events) == 0 {
		return
	}
	for _, event := range f.Events {
		if detail, _ := r.lab.Detail(context.Background(), event.Seq); detail != "" {
			f.Details[event.Seq] = detail
		}
	}
	r.slide, r.state, r.events = *shown, encoded, current.Events
	r.err = json.NewEncoder(r.file).Encode(f) // in one write
}
