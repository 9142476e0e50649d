package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/envoy"
	"github.com/cplab/cplab/internal/xds/gate"
	"github.com/cplab/cplab/internal/xds/resource"
	"github.com/cplab/cplab/internal/xds/warming"
)

// drainPace is how often to look whether a Listener has gone, which Envoy announces nowhere.
const drainPace = 5 * time.Millisecond

// Envoy is a real Envoy, with what its admin API last said.
type Envoy struct {
	name, host string
	store      *state.Store
	gate       *gate.Gate
	process    *envoy.Process
	stop       context.CancelFunc
	following  sync.WaitGroup

	// The store's lock guards these.
	facts       state.Envoy
	asked, read int  // other reasons to read the admin API, and their number when the last reading began
	readAt      int  // the gate's count of fences, likewise
	timedOut    bool // it has logged so since the last reading began
}

// StartEnvoy starts an Envoy, whose requests will be for the given host, and has the gate expect it.
// secure may be nil.
func StartEnvoy(ctx context.Context, store *state.Store, g *gate.Gate, options Options, host string, secure *envoy.TLS) (*Envoy, error) {
	address, err := netip.ParseAddrPort(options.Address)
	if err != nil {
		return nil, err
	}
	options.Cluster = cmp.Or(options.Cluster, "cplab") // Envoy does not start without one
	e := &Envoy{name: options.Name, host: host, store: store, gate: g, asked: 1}
	bootstrap := envoy.Bootstrap{Node: options.fencedNode(), ControlPlane: address, Delta: options.Delta, Runtime: gate.Fence, TLS: secure}
	if e.process, err = envoy.Start(ctx, bootstrap, e.warned); err != nil {
		return nil, err
	}
	g.Expect(e.name, e) // before it can be found to have ended
	ctx, e.stop = context.WithCancel(context.WithoutCancel(ctx))
	e.following.Go(func() { e.follow(ctx) })
	e.following.Go(func() {
		if exit := e.process.Exit(); ctx.Err() == nil {
			store.Update(func() { e.facts = state.Envoy{Version: e.facts.Version, Exit: exit, Log: e.process.Warnings()} })
			g.Forget(e.name)
		}
	})
	return e, nil
}

func (e *Envoy) warned(line string) {
	if strings.Contains(line, "initial fetch timed out") {
		e.store.Update(func() { e.timedOut, e.asked = true, e.asked+1 })
	}
}

// follow reads the admin API whenever Envoy has finished with what it was sent, or has timed out.
func (e *Envoy) follow(ctx context.Context) {
	for wasDraining := false; ; {
		var asked, fences int
		var timedOut bool
		if e.store.Await(ctx, func() bool {
			if e.Unsettled() == "" {
				return false
			}
			asked, fences, timedOut, e.timedOut = e.asked, e.gate.Fences(e.name), e.timedOut, false
			return true
		}) != nil || ctx.Err() != nil {
			return
		}
		facts, draining, err := e.process.Facts(ctx)
		if timedOut && err == nil {
			e.gate.TimeOut(e.name, func(entry *warming.Entry) bool { return !slices.Contains(facts.Warming[entry.Type], entry.Name) })
		}
		if wasDraining && !draining {
			e.gate.SendFence(e.name)
		}
		if wasDraining = draining; draining || err != nil {
			time.Sleep(drainPace)
			continue
		}
		facts.Host = e.host
		e.store.Update(func() {
			if e.facts.Exit == "" {
				e.facts, e.read, e.readAt = facts, asked, fences
			}
		})
	}
}

// Unsettled says why Facts is out of date, or returns "". The caller holds the store's lock.
func (e *Envoy) Unsettled() string {
	if e.facts.Exit == "" && (e.read < e.asked || e.readAt != e.gate.Fences(e.name)) {
		return i18n.T("the admin API of %s has not answered", e.name)
	}
	return ""
}

// Facts is what it last said of itself. The caller holds the store's lock.
func (e *Envoy) Facts() state.Envoy { return e.facts }

// PID is its process's id.
func (e *Envoy) PID() int { return e.process.PID() }

// Request implements Caller, through the Listener named as its host, or else the first.
func (e *Envoy) Request(ctx context.Context, path string) (string, error) {
	return e.RequestThrough(ctx, "", path)
}

// RequestThrough is Request through the named Listener.
func (e *Envoy) RequestThrough(ctx context.Context, listener, path string) (string, error) {
	var listeners map[string]string
	e.store.Locked(func() { listeners = e.facts.Listeners })
	switch {
	case len(listeners) == 0:
		return "", errors.New("no Listener is active")
	case listener == "" && listeners[e.host] != "":
		listener = e.host
	case listener == "":
		listener = slices.Min(slices.Collect(maps.Keys(listeners)))
	case listeners[listener] == "":
		return "", fmt.Errorf("no active Listener is named %q", listener)
	}
	return e.process.Get(ctx, listeners[listener], e.host, path)
}

// Close implements Client.
func (e *Envoy) Close() {
	e.stop()
	e.process.Stop()
	e.following.Wait()
}

// Kind implements gate.Client.
func (*Envoy) Kind() string { return state.ClientEnvoy }

// Wants implements gate.Client. It needs no guess, since Envoy answers fences.
func (*Envoy) Wants(resource.Set) []resource.Ref { return nil }
