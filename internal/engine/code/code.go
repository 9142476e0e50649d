// Package code is the part of a lab that runs the code under study, in a child process.
package code

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/lab/wire"
)

// Guest is another part, of which a half runs inside the child.
type Guest interface {
	// Ports are those of the lab's that its half connects to. It may wait for them to open.
	Ports() ([]uint16, error)
	// Attach sets up its half in a new child.
	Attach(context.Context) error
	// Dump takes in the insides of its half, and reports whether the exercise was executing.
	// barrier is whether a barrier has asked, and not just a change.
	Dump(ctx context.Context, child *runner.Child, barrier bool) (busy bool, err error)
	// Detach is called as a child ends, for whatever reason.
	Detach()
}

// Part runs a child if it has any guest.
type Part struct {
	// Noted, if it is set before the lab starts, hears of each note before any request that follows it.
	Noted func(wire.Note)

	lab        *engine.Lab
	store      *state.Store
	executable func() (runner.Executable, error)
	guests     []Guest
	studied    Process // what the commands act on

	child *child // guarded by the store's lock; nil if there has been none
}

// child is one run of the code.
type child struct {
	*runner.Child
	origin   string
	changed  chan struct{} // tells follow to take a dump
	unfollow func()
	// endReported is set by the first barrier after it ends, which is the one that fails.
	endReported atomic.Bool

	// The store's lock guards these.
	ended  error // why, if it ended by itself
	notes  int64 // how many of its notes are on the timeline
	busy   bool  // the last dump found the exercise's code executing
	asked  int   // barriers that have asked for a dump
	dumped int   // the value of asked when the last dump that was applied began
}

// New returns the part. executable is called at each start, and may compile.
func New(lab *engine.Lab, executable func() (runner.Executable, error)) *Part {
	p := &Part{lab: lab, store: lab.Store.For(state.ShareCode), executable: executable}
	p.studied = p
	return p
}

// Process is the code under study, as the commands see it.
type Process interface {
	Restart(context.Context) error
}

// StandAside gives the part's commands to another process, which is then the code under study.
func (p *Part) StandAside(studied Process) { p.studied = studied }

// Host adds a guest, before the lab starts. Guests are attached in this order.
func (p *Part) Host(guest Guest) { p.guests = append(p.guests, guest) }

// Start implements engine.Part.
func (p *Part) Start(ctx context.Context) error {
	executable, err := p.executable()
	if err != nil || len(p.guests) == 0 {
		return err
	}
	ports, err := p.portsFor(executable)
	if err != nil {
		return err
	}
	c := &child{origin: executable.Origin, changed: make(chan struct{}, 1), unfollow: func() {}}
	if c.Child, err = runner.Start(executable, ports, p.observer(c)); err != nil {
		return err
	}
	p.store.Update(func() { p.child = c })
	defer func() { c.unfollow = p.follow(c) }()
	for _, guest := range p.guests {
		if err := guest.Attach(ctx); err != nil {
			return err
		}
	}
	return nil
}

// portsFor lets code that is not confined start before the cluster has.
func (p *Part) portsFor(executable runner.Executable) (all []uint16, _ error) {
	if !executable.Confined {
		return nil, nil
	}
	for _, guest := range p.guests {
		ports, err := guest.Ports()
		if err != nil {
			return nil, err
		}
		all = append(all, ports...)
	}
	return all, nil
}

// Stop implements engine.Part.
func (p *Part) Stop() {
	if c := p.current(); c != nil {
		c.unfollow()
		// First, so that no client opens a stream to a control plane that is ending.
		p.detach()
		c.Stop()
	}
}

func (p *Part) detach() {
	for _, guest := range slices.Backward(p.guests) {
		guest.Detach()
	}
}

// Restart replaces the child with a new one.
func (p *Part) Restart(ctx context.Context) error {
	if p.current() == nil {
		return errNoCode()
	}
	p.Stop()
	return p.Start(ctx)
}

func errNoCode() error { return i18n.Errorf("this lab runs no code") }

func (p *Part) current() (c *child) {
	p.store.Locked(func() { c = p.child })
	return c
}

// Crash returns why the child ended by itself, or nil. The caller holds the store's lock.
func (p *Part) Crash() error {
	if p.child == nil {
		return nil
	}
	return p.child.ended
}

// Facts implements engine.Part.
func (p *Part) Facts() []state.Source {
	return []state.Source{{Share: state.ShareCode, Fill: func(s *state.State) {
		if c := p.child; c != nil {
			s.Code = state.Code{Origin: c.origin, Running: c.ended == nil}
			if c.ended != nil {
				s.Code.Crash = c.ended.Error()
			}
		}
	}}}
}

// Commands implements engine.Part.
func (p *Part) Commands(engine.Use) []*cobra.Command {
	return []*cobra.Command{cmdtree.Group("code", i18n.T("The process that runs the code under study"), &cobra.Command{
		Use: "restart", Short: i18n.T("Start it afresh, with an empty cache and store"), Args: cmdtree.Exactly(0),
		RunE: func(cmd *cobra.Command, _ []string) error { return p.studied.Restart(cmd.Context()) },
	})}
}

// PIDs implements engine.Supervisor.
func (p *Part) PIDs() []int {
	if c := p.current(); c != nil {
		return []int{c.PID()}
	}
	return nil
}

// MachineFault implements engine.Supervisor.
func (p *Part) MachineFault(ctx context.Context) error {
	// The effects of a kill can show before the news of it, which a call waits for.
	if _, err := Call(ctx, p, wire.Ping, wire.None{}); fault.KindOf(err) == fault.Environment {
		return err
	}
	return nil
}

// Call runs a method in the child, and ends a child that does not answer.
func Call[P, R any](ctx context.Context, p *Part, method wire.Method[P, R], params P) (result R, err error) {
	var c *child
	var ended error
	p.store.Locked(func() { c, ended = p.child, p.Crash() })
	if c == nil {
		return result, errNoCode()
	}
	if ended != nil {
		return result, i18n.Errorf("%w\nStart it again with: code restart", ended)
	}
	ctx, cancel := p.lab.WithPatience(ctx, p.lab.Patience(), engine.ErrOutOfPatience)
	defer cancel()
	result, err = runner.Call(ctx, c.Child, method, params)
	if errors.Is(err, engine.ErrOutOfPatience) {
		err = c.StopHung(p.lab.Patience())
	}
	return result, fault.Failed.Wrap(err)
}
