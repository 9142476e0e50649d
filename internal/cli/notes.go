package cli

import (
	"context"
	"time"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/model/control"
	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/model/state"
)

const (
	// redialGap is how often a lab that is not running is looked for.
	redialGap = 250 * time.Millisecond
	// betweenDemos is a revision that no lab has.
	betweenDemos = -1
)

// followedLab is whichever demo is running. Before the first, and between two, it is empty.
type followedLab struct{ *control.Client }

func absent(err error) bool { return err != nil && fault.KindOf(err) == fault.Environment }

// State implements control.Lab.
func (l followedLab) State(ctx context.Context, seen int64) (*state.State, error) {
	for {
		current, err := l.Client.State(ctx, seen)
		if !absent(err) {
			return current, err
		}
		if seen != betweenDemos {
			return &state.State{Revision: betweenDemos}, nil
		}
		select {
		case <-time.After(redialGap):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// Page is the demo's page, or an empty one.
func (l followedLab) Page(ctx context.Context) (page.Page, error) {
	current, err := l.Client.Page(ctx)
	if absent(err) {
		return page.Page{}, nil
	}
	return current, err
}
