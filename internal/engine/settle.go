package engine

import (
	"context"
	"errors"

	"github.com/cplab/cplab/internal/base/i18n"
)

// Settle is the barrier. It returns once nothing more will happen unless someone
// acts: streams are drained, handlers have seen the last write, no worker is
// active, no retry could still succeed, and nothing is in flight that is not held.
// The state then shows the insides as they are.
func (r *Lab) Settle(ctx context.Context) error {
	var p *process
	var asked int
	r.Store.Locked(func() {
		if p = r.process; p != nil {
			p.asked++
			asked = p.asked
			p.signal()
		}
		if r.cluster != nil {
			r.cluster.gate.Mark()
		}
	})
	ctx, cancel := r.WithPatience(ctx, r.options.Patience, errOutOfPatience)
	defer cancel()

	var reason string
	var hung bool
	var crash error
	err := r.Store.Await(ctx, func() bool {
		reason = r.unsettled(p, asked)
		if p != nil {
			hung, crash = p.dumped < asked || p.running, p.ended
		}
		return reason == ""
	})
	switch {
	case crash != nil && p.endReported.CompareAndSwap(false, true):
		return crash
	case errors.Is(err, errOutOfPatience) && hung && crash == nil:
		return p.child.StopHung(r.options.Patience)
	case errors.Is(err, errOutOfPatience):
		return i18n.Errorf("the lab did not settle within %s: %s", r.options.Patience, reason)
	case err == nil && p != nil:
		p.child.ForgiveOutput()
	}
	return err
}

// unsettled says what is still going on. The caller holds the store's lock.
func (r *Lab) unsettled(p *process, asked int) string {
	if reason, decided := r.gateway.unsettled(p, asked); decided {
		return reason
	}
	alive := p != nil && p.ended == nil
	if alive && p.dumped < asked {
		return i18n.T("the code is still running")
	}
	if c := r.cluster; c != nil {
		if reason := c.unsettled(); reason != "" {
			return reason
		}
		if c.gate.InFlight() > 0 && !c.gate.Looping() {
			return i18n.T("an API request is still in flight")
		}
		if reason := c.insides.Unsettled(); alive && reason != "" {
			return reason
		}
	}
	if r.xds != nil && alive {
		return r.xds.gate.Unsettled()
	}
	return ""
}
