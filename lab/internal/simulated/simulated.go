// Package simulated runs code on a simulated clock, where hours of waiting take
// milliseconds. That is how the lab finds a time limit without waiting for it.
package simulated

import (
	"flag"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// Go starts f on a clock that jumps ahead whenever f and the goroutines that it has
// started are all waiting. The clock stops when f returns, or has run for limit.
// It stands still while any of them waits for something that f did not create.
func Go(limit time.Duration, f func()) {
	go func() {
		// synctest panics if goroutines are left waiting, which harms nothing here.
		defer func() { _ = recover() }()
		synctest.Test(test(), func(*testing.T) {
			returned := make(chan struct{})
			go func() { f(); close(returned) }()
			select {
			case <-returned:
			case <-time.After(limit):
			}
		})
	}()
}

// test is what synctest needs. It never ends, since testing.Main would then exit.
var test = sync.OnceValue(func() *testing.T {
	_ = flag.CommandLine.Parse(nil) // or testing.Main would take the process's arguments for its own
	running := make(chan *testing.T)
	all := func(_, _ string) (bool, error) { return true, nil }
	go testing.Main(all, []testing.InternalTest{{Name: "simulated", F: func(t *testing.T) {
		running <- t
		select {}
	}}}, nil, nil)
	return <-running
})
