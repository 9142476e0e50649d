package recording

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"os"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/model/state"
)

// Recording is a recording that has been read.
type Recording struct {
	frames []frame
	states []*value // one for each frame
	// Cut is the line at which the file stops making sense, or 0 if it is whole.
	Cut int
}

// Read reads as much of a recording as is whole.
func Read(name string) (*Recording, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, fault.Usage.Wrap(err)
	}
	defer file.Close()
	lines := bufio.NewReader(file)

	var h header
	first, _ := lines.ReadSlice('\n')
	switch err := json.Unmarshal(textfile.Normalize(first), &h); {
	case err != nil || h.Format < 1:
		return nil, textfile.Errorf(name, 1, "%s", i18n.T("this is not a recording; make one with cplab demo --record FILE"))
	case h.Format > Format:
		return nil, fault.Usage.Wrap(i18n.Errorf("%s was made by a newer cplab (format %d; this one reads up to %d); update cplab", name, h.Format, Format))
	}

	r, current := &Recording{}, &value{fields: map[string]*value{}}
	for number := 2; r.Cut == 0; number++ {
		line, err := lines.ReadBytes('\n')
		if len(line) == 0 && errors.Is(err, io.EOF) {
			break
		}
		var f frame
		if err = json.Unmarshal(line, &f); err == nil {
			current, err = f.stateAfter(current)
		}
		if err != nil {
			r.Cut = number
		} else {
			r.frames, r.states = append(r.frames, f), append(r.states, current)
		}
	}
	if len(r.frames) == 0 {
		return nil, textfile.Errorf(name, 2, "%s", i18n.T("the recording ends before its first moment"))
	}
	return r, nil
}

// Len is the number of moments.
func (r *Recording) Len() int { return len(r.frames) }

// moment rebuilds one moment from the frames up to it.
func (r *Recording) moment(n int) (*state.State, slide) {
	events, shown := []state.Event(nil), slide{}
	for i := range r.frames[:n+1] {
		f := &r.frames[i]
		if events = f.timeline(events); f.Slide != nil {
			shown = *f.Slide
		}
	}
	s := &state.State{}
	_ = json.Unmarshal(r.states[n].appendTo(nil), s) // a field of another type is left empty, and the rest is shown
	s.Revision, s.Events = int64(n+1), events
	return s, shown
}

// detail returns the full message of an event, as it was at moment n.
func (r *Recording) detail(n int, seq int64) string {
	for ; n >= 0; n-- {
		for _, event := range r.frames[n].Events {
			if event.Seq == seq {
				return r.frames[n].Details[seq]
			}
		}
	}
	return ""
}
