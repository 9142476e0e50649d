package recording

import (
	"encoding/json"

	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/model/state"
)

// Moment is a state of a lab, and the words that go with it.
type Moment struct {
	Page  page.Page
	State *state.State
}

// Of returns a recording that is in no file. detail gives the full message of an event.
func Of(moments []Moment, detail func(seq int64) string) (*Recording, error) {
	r := &Recording{}
	for _, moment := range moments {
		bare := *moment.State
		bare.Events = nil
		encoded, err := json.Marshal(&bare)
		if err != nil {
			return nil, err
		}
		f := frame{Slide: new(slideOf(moment.Page)), Change: &change{Value: encoded}, Events: moment.State.Events, Details: map[int64]string{}}
		for _, event := range f.Events {
			f.Details[event.Seq] = detail(event.Seq)
		}
		whole, err := f.stateAfter(&value{})
		if err != nil {
			return nil, err
		}
		r.frames, r.states = append(r.frames, f), append(r.states, whole)
	}
	return r, nil
}
