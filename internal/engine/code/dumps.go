package code

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine"
)

// A slow dump waits for a lull, so that looking at a large lab does not take most of its time.
const (
	slowDump   = 10 * time.Millisecond
	lull       = 4 * time.Millisecond
	longestGap = 400 * time.Millisecond
)

func (c *child) signal() {
	select {
	case c.changed <- struct{}{}:
	default:
	}
}

// follow takes a dump whenever the child announces a change or a barrier asks, until stop is called.
func (p *Part) follow(c *child) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for took := time.Duration(0); ; {
			select {
			case <-c.changed:
			case <-ctx.Done():
				return
			}
			if took >= slowDump {
				p.awaitLull(ctx, min(10*took, longestGap))
			}
			select {
			case <-c.changed: // this dump covers it
			default:
			}
			began := time.Now()
			p.dump(ctx, c)
			took = time.Since(began)
		}
	}()
	return func() {
		cancel()
		<-stopped
	}
}

func (p *Part) awaitLull(ctx context.Context, limit time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for seen := int64(0); seen != p.store.Revision(); {
		seen = p.store.Revision()
		select {
		case <-time.After(lull):
		case <-ctx.Done():
			return
		}
	}
}

func (p *Part) dump(ctx context.Context, c *child) {
	var asked int
	var barrier, anyBusy bool
	p.store.Locked(func() { asked, barrier = c.asked, c.asked > c.dumped })
	for _, guest := range slices.Backward(p.guests) {
		busy, err := guest.Dump(ctx, c.Child, barrier)
		if err != nil {
			return // the child has ended, which recordEnd announces
		}
		anyBusy = anyBusy || busy
	}
	p.store.For(0).Update(func() { c.dumped, c.busy = asked, anyBusy })
}

// AskForDump keeps the barrier waiting for a dump that begins after now. The caller holds the store's lock.
func (p *Part) AskForDump() {
	if c := p.child; c != nil {
		c.asked++
		c.signal()
	}
}

// BeginWait implements engine.Part.
func (p *Part) BeginWait() engine.Wait {
	p.AskForDump()
	c := p.child
	if c == nil {
		return engine.Wait{Unsettled: func() string { return "" }}
	}
	return engine.Wait{
		Unsettled: func() string {
			if c.ended == nil && c.dumped < c.asked {
				return i18n.T("the code is still running")
			}
			return ""
		},
		Finish: func(err error) error { return p.blame(c, err) },
	}
}

// blame turns a barrier's result into a crash or a hang, if the child is the cause.
func (p *Part) blame(c *child, err error) error {
	var hung bool
	var crash error
	p.store.Locked(func() { hung, crash = c.dumped < c.asked || c.busy, c.ended })
	switch {
	case crash != nil && c.endReported.CompareAndSwap(false, true):
		return crash
	case errors.Is(err, engine.ErrOutOfPatience) && hung && crash == nil:
		return c.StopHung(p.lab.Patience())
	case err == nil:
		c.ForgiveOutput()
	}
	return err
}
