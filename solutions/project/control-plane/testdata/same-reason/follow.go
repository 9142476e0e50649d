package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"time"
)

const pollInterval = 100 * time.Millisecond

// follower publishes a file whenever it changes. It reads the file by name each time, which works
// however that is saved: in place, by a rename, or by a ConfigMap's change of a symbolic link.
type follower struct {
	path    string
	publish func(map[string][]service)
	seen    string // the outcome of the last read
}

// follow leaves the last good file in force while there is a bad one.
func (f *follower) follow(ctx context.Context) {
	said := ""
	for tick := time.Tick(pollInterval); ctx.Err() == nil; <-tick {
		if err := f.look(); err != nil && err.Error() != said {
			said = err.Error()
			slog.Error("refused", "error", err)
		}
	}
}

// look publishes the file or says what is wrong with it, unless it is as it was last time.
func (f *follower) look() error {
	data, unread := os.ReadFile(f.path)
	seen := fmt.Sprintf("%v %s", unread, data)
	if seen == f.seen {
		return nil
	}
	f.seen = seen
	services, invalid := parse(data)
	if err := cmp.Or(unread, invalid); err != nil {
		return fmt.Errorf("%s: %w", f.path, err)
	}
	f.publish(services)
	return nil
}
