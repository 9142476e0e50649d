package engine

import (
	"context"
	"sync"
	"time"

	"github.com/cplab/cplab/internal/model/state"
)

// lookGap bounds how often a busy lab's state is built for a condition's sake.
const lookGap = 100 * time.Millisecond

// condition is something that is being waited for.
type condition struct {
	holds func(*state.State) bool
	met   func()
}

// When calls met, which must not block, the first time that holds is true of the lab at
// rest: what is true only in passing, as "stale" is during any publish, does not count. If
// a command brings it about, met is called before that command returns.
func (l *Lab) When(holds func(*state.State) bool, met func()) (stop func()) {
	ctx, cancel := context.WithCancel(l.closing)
	c := &condition{holds, func() { cancel(); met() }}
	l.conditions.Store(c, nil)
	var watcher sync.WaitGroup
	watcher.Go(func() { l.watchFor(ctx, c) })
	return func() {
		l.conditions.Delete(c)
		cancel()
		watcher.Wait()
	}
}

// watchFor notices what no command of the lab's has done, such as kubectl's writes.
func (l *Lab) watchFor(ctx context.Context, c *condition) {
	for {
		current, changed := l.Store.Current()
		if c.holds(current) {
			select {
			case l.turn <- struct{}{}:
				if l.Settle(ctx) == nil {
					l.judgeConditions()
				}
				<-l.turn
			case <-ctx.Done():
			}
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
		select {
		case <-time.After(lookGap):
		case <-ctx.Done():
			return
		}
	}
}

// judgeConditions is for the holder of the turn, once the lab has settled.
func (l *Lab) judgeConditions() {
	for key := range l.conditions.Range {
		if c, ok := key.(*condition); ok && c.holds(l.State()) {
			l.conditions.Delete(c)
			c.met()
		}
	}
}
