// Package xds is the part of a lab with the xDS gate, its clients and their backends. The
// control plane behind the gate is the child's, or someone else's.
package xds

import (
	"context"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/code"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/internal/xds/backend"
	"github.com/cplab/cplab/internal/xds/client"
	"github.com/cplab/cplab/internal/xds/gate"
	"github.com/cplab/cplab/internal/xds/identity"
	"github.com/cplab/cplab/lab/wire"
)

// Options says where the gate is, and what is behind it.
type Options struct {
	// Address is the one that the gate should have, if it is free.
	Address string
	// Upstream is the address of a control plane outside the lab, of which only the wire is
	// seen. If it is "", the child is the control plane.
	Upstream string
	// Unawaited is whether no command waits for Upstream to answer, as in a stage of a project.
	Unawaited bool
	// Envoy starts a real Envoy wherever a subscriber is asked for, and Envoy could do as well.
	Envoy bool
}

// Part is all of the xDS side that is not in the child.
type Part struct {
	Gate     *gate.Gate
	Backends *backend.Pool
	// Only commands touch these two.
	Clients map[string]client.Client
	Cache   wire.XDSOptions

	lab       *engine.Lab
	store     *state.Store
	code      *code.Part
	options   Options
	authority *identity.Authority

	// The store's lock guards these.
	attached bool // the child is serving
	requests map[string]replies
	envoys   map[string]*client.Envoy
}

// New returns the part, as a guest of child unless there is an upstream.
func New(lab *engine.Lab, child *code.Part, options Options) *Part {
	p := &Part{
		lab: lab, store: lab.Store.For(state.ShareXDS), code: child, options: options,
		Clients: map[string]client.Client{}, requests: map[string]replies{}, envoys: map[string]*client.Envoy{},
	}
	p.Backends = backend.NewPool(p.store)
	if lab.Has(state.PartXDS) && options.Upstream == "" {
		child.Host(p)
	}
	return p
}

// Start implements engine.Part.
func (p *Part) Start(context.Context) (err error) {
	if p.authority, err = identity.NewAuthority(); err != nil {
		return fault.Environment.Wrap(err)
	}
	secure, err := p.authority.Server()
	if err == nil {
		p.Gate, err = gate.Start(p.store, p.options.Address, secure)
	}
	if err == nil && p.options.Unawaited {
		p.Gate.AwaitNoAnswers()
	}
	if err == nil && p.options.Upstream != "" {
		err = p.Gate.Connect(p.options.Upstream, gate.WireOnly)
	}
	return fault.Environment.Wrap(err)
}

// Stop implements engine.Part.
func (p *Part) Stop() {
	for _, c := range p.Clients {
		c.Close()
	}
	if p.Gate != nil {
		p.Gate.Close()
	}
	p.Backends.Close()
}

// Facts implements engine.Part.
func (p *Part) Facts() []state.Source {
	return []state.Source{{Share: state.ShareXDS, Fill: func(s *state.State) {
		p.Backends.Fill(s)
		p.Gate.Fill(s)
		s.ControlPlane.Upstream = p.options.Upstream
		p.fillReplies(s)
		s.Envoys = map[string]state.Envoy{}
		for name, e := range p.envoys {
			s.Envoys[name] = e.Facts()
		}
	}}}
}

// BeginWait implements engine.Part.
func (p *Part) BeginWait() engine.Wait { return engine.Wait{Unsettled: p.unsettled} }

// Inquire implements engine.Inquirer.
func (p *Part) Inquire(ctx context.Context, _ []string) { p.Gate.AskAfresh(ctx) }

// Ports implements code.Guest. The gate connects to the child, and not the other way round.
func (*Part) Ports() ([]uint16, error) { return nil, nil }

// Attach implements code.Guest.
func (p *Part) Attach(ctx context.Context) error {
	if err := p.lab.AwaitPart(p); err != nil {
		return err
	}
	address, err := code.Call(ctx, p.code, wire.XDSStart, p.Cache)
	if err != nil {
		return err
	}
	p.store.Locked(func() { p.attached = true })
	return p.Gate.Connect(address, gate.WithDumps)
}

// Dump implements code.Guest.
func (p *Part) Dump(ctx context.Context, child *runner.Child, _ bool) (busy bool, _ error) {
	var attached bool
	if p.store.Locked(func() { attached = p.attached }); !attached {
		return false, nil
	}
	return false, p.Gate.Refresh(func(known wire.Known) (wire.ControlPlaneDump, error) {
		return runner.Call(ctx, child, wire.XDSDump, known)
	})
}

// Detach implements code.Guest.
func (p *Part) Detach() {
	if p.lab.AwaitPart(p) == nil {
		p.store.Locked(func() { p.attached = false })
		p.Gate.Disconnect()
	}
}
