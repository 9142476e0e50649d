// Package loop is the part of a lab that looks into the child's informers and workqueue, and
// paces its worker. It also serves the registry that the course's controller writes to.
package loop

import (
	"context"
	"net/netip"
	"net/url"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cluster/apigate"
	"github.com/cplab/cplab/internal/cluster/informers"
	"github.com/cplab/cplab/internal/cluster/registryserver"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/cluster"
	"github.com/cplab/cplab/internal/engine/code"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/wire"
)

// Part runs in every lab that has a cluster. Without an informer or a controller it has only the registry.
type Part struct {
	lab      *engine.Lab
	store    *state.Store
	code     *code.Part
	cluster  *cluster.Part
	dumps    *informers.Dumps
	registry *registryserver.Server
	image    string // outlives a restart of the child; only commands touch it

	started bool // in this child; guarded by the store's lock
}

// New returns the part, as a guest of child if the lab has an informer or a controller.
func New(lab *engine.Lab, child *code.Part, server *cluster.Part) *Part {
	p := &Part{lab: lab, store: lab.Store.For(state.ShareLoop), code: child, cluster: server}
	if p.inChild() {
		child.Host(p)
		child.Noted = p.followRounds
	}
	return p
}

func (p *Part) followRounds(note wire.Note) {
	switch note.Kind {
	case wire.NoteRound:
		p.cluster.Gate.Faults.RoundBegins()
	case wire.NoteRetry:
		p.cluster.Gate.Faults.RoundFailed()
	}
}

func (p *Part) inChild() bool {
	return p.lab.Has(state.PartInformer) || p.lab.Has(state.PartController)
}

// Start implements engine.Part. The informers and the worker wait for controller start.
func (p *Part) Start(context.Context) (err error) {
	if err := p.lab.AwaitPart(p.cluster); err != nil {
		return err
	}
	p.dumps = informers.New(p.store, p.cluster.Mirror, p.cluster.Gate)
	p.registry, err = registryserver.Start(p.store.For(state.ShareCluster), &p.cluster.Gate.Faults, p.code.AwaitNotes)
	return fault.Environment.Wrap(err)
}

// Stop implements engine.Part.
func (p *Part) Stop() {
	if p.registry != nil {
		p.registry.Close()
	}
}

// Facts implements engine.Part.
func (p *Part) Facts() []state.Source {
	return []state.Source{
		{Share: state.ShareCluster, Fill: p.registry.Fill},
		{Share: state.ShareLoop, Reads: state.ShareCluster | state.ShareAPI, Fill: p.dumps.Fill},
	}
}

// BeginWait implements engine.Part.
func (p *Part) BeginWait() engine.Wait {
	return engine.Wait{Unsettled: func() string {
		if p.code.Crash() != nil {
			return ""
		}
		return p.dumps.Unsettled()
	}}
}

// Ports implements code.Guest.
func (p *Part) Ports() (ports []uint16, _ error) {
	if err := p.lab.AwaitPart(p); err != nil {
		return nil, err
	}
	for _, server := range []string{p.cluster.Gate.Config(apigate.Controller).Host, p.registry.URL} {
		address, _ := url.Parse(server) // the lab made it
		ports = append(ports, netip.MustParseAddrPort(address.Host).Port())
	}
	return ports, nil
}

// Attach implements code.Guest. A loop that ran in the last child runs in this one.
func (p *Part) Attach(ctx context.Context) error {
	queue := p.lab.State().Queue
	if !queue.Started {
		return nil
	}
	p.dumps.Apply(nil)
	return p.startLoop(ctx, queue.Paused)
}

// Dump implements code.Guest.
func (p *Part) Dump(ctx context.Context, child *runner.Child, barrier bool) (busy bool, _ error) {
	var started bool
	if p.store.Locked(func() { started = p.started }); !started {
		return false, nil
	}
	dump, err := runner.Call(ctx, child, wire.LoopDump, wire.DumpOptions{Barrier: barrier})
	if err == nil {
		p.dumps.Apply(&dump)
	}
	return dump.Running, err
}

// Detach implements code.Guest. The last dump stays, since it shows what a crash left.
func (p *Part) Detach() { p.store.Locked(func() { p.started = false }) }

// startLoop starts the child's informers and worker.
func (p *Part) startLoop(ctx context.Context, paused bool) error {
	if !p.inChild() {
		return i18n.Errorf("this lab has no controller; for one that does, run: cplab up crd")
	}
	var started, hasCRD bool
	p.store.Locked(func() { started, hasCRD = p.started, p.cluster.Mirror.Follows(api.Resource.Resource) })
	if started {
		return fault.Usage.Wrap(i18n.Errorf("the controller is running; to start it afresh, run: code restart"))
	}
	if p.lab.Has(state.PartController) {
		if !hasCRD {
			return i18n.Errorf("the controller needs its CRD; first run: crd install")
		}
		if _, err := code.Call(ctx, p.code, wire.ControllerConfigure, wire.ControllerOptions{Image: p.image, RegistryURL: p.registry.URL}); err != nil {
			return err
		}
	}
	config := p.cluster.Gate.Config(apigate.Controller)
	_, err := code.Call(ctx, p.code, wire.LoopStart, wire.LoopOptions{Server: config.Host, CA: config.CAData, Token: config.BearerToken, Paused: paused})
	p.store.Locked(func() { p.started = err == nil })
	return err
}

// RequireStarted fails unless controller start has been run.
func (p *Part) RequireStarted() error {
	if !p.lab.State().Queue.Started {
		return i18n.Errorf("no controller is running; first run: controller start")
	}
	return nil
}

// Pace pauses the worker, steps it, or lets it run.
func (p *Part) Pace(ctx context.Context, pace wire.Pace) error {
	_, err := code.Call(ctx, p.code, wire.LoopPace, pace)
	return err
}

// vocabulary is the part's commands, for one use.
type vocabulary struct {
	*Part
	engine.Use
}

// Commands implements engine.Part.
func (p *Part) Commands(use engine.Use) []*cobra.Command {
	v := vocabulary{p, use}
	return slices.Concat(
		engine.Needs(state.PartCluster, v.controllerCommands(), v.registryCommands(), v.watchCommands()),
		engine.Needs(state.PartInformer, v.indexCommands()),
	)
}
