// Package patience measures deadlines in the time that a program had to work. Time in
// which it was suspended, stopped, or waiting for a core does not count, so a deadline
// says something about the code and nothing about the machine.
package patience

import (
	"context"
	"os"
	"slices"
	"time"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
)

// tick is how often the clock looks. Of a longer gap, only one tick counts.
const tick = 100 * time.Millisecond

// longestStarvation ends a wait for a process that never gets to run.
const longestStarvation = 5 * time.Minute

// WithLimit returns a context that ends with cause once this process and the others
// have all had limit to work. If they are kept from it for minutes, it ends with an
// error of the environment.
func WithLimit(parent context.Context, limit time.Duration, cause error, others ...int) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	go func() { cancel(wait(ctx, limit, cause, append(slices.Clone(others), os.Getpid()))) }()
	return ctx, func() { cancel(nil) }
}

func wait(ctx context.Context, limit time.Duration, cause error, pids []int) error {
	// Most waits end within a tick, and so never read the scheduler's figures.
	last := map[int]usage{}
	var worked, starved time.Duration
	for worked < limit {
		if starved > longestStarvation {
			return fault.Environment.Wrap(i18n.Errorf("the lab got too little time to run for %s; the machine is overloaded, or something has stopped one of cplab's processes", longestStarvation))
		}
		began := time.Now()
		select {
		case <-time.After(tick):
		case <-ctx.Done():
			return nil
		}
		elapsed, share := time.Since(began), 1.0
		for _, pid := range pids {
			now := usageOf(pid)
			if before, known := last[pid]; known {
				share = min(share, now.shareSince(before, elapsed))
			}
			last[pid] = now
		}
		counted := time.Duration(share * float64(tick))
		worked, starved = worked+counted, starved+tick-counted
	}
	return cause
}

// usage is what the scheduler has given a process so far, over all its threads.
type usage struct {
	ran, queued time.Duration
	stopped     bool
}

// shareSince is the part of elapsed in which the process ran, or had nothing to do.
func (u usage) shareSince(before usage, elapsed time.Duration) float64 {
	ran, queued := max(u.ran-before.ran, 0), u.queued-before.queued
	switch {
	case u.stopped:
		return 0
	case queued <= 0:
		return 1
	}
	busy := float64(min(ran+queued, elapsed)) / float64(elapsed)
	return 1 - busy*float64(queued)/float64(ran+queued)
}

// longPause is below the shortest timeout in the libraries that a lab runs, which is etcd's 5 s.
const longPause = 3 * time.Second

// WatchForPause watches until stop is called, which reports whether this process stood
// still for long enough that a library's own timeout may have passed.
func WatchForPause() (stop func() (paused bool)) {
	done, result := make(chan struct{}), make(chan bool)
	// Without its monotonic reading, which a closed lid stops, a time is the wall clock's.
	last := time.Now().Round(0)
	go func() {
		paused := false
		for watching := true; watching; {
			select {
			case <-time.After(longPause / 6):
			case <-done:
				watching = false
			}
			now := time.Now().Round(0)
			paused, last = paused || now.Sub(last) > longPause, now
		}
		result <- paused
	}()
	return func() bool {
		close(done)
		return <-result
	}
}
