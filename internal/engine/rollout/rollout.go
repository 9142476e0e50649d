// Package rollout is the part of a lab that joins the cluster to the xDS side. It runs the
// gateways' Pods, compares each stage of a rollout with the spec, and traces a change.
package rollout

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/cluster"
	"github.com/cplab/cplab/internal/engine/code"
	"github.com/cplab/cplab/internal/engine/loop"
	"github.com/cplab/cplab/internal/engine/xds"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/kube"
)

// loopVersions is how many versions the code may set within one barrier before
// the lab stops waiting for it to finish.
const loopVersions = 40

// Part is what lessons call the part gateway.
type Part struct {
	lab     *engine.Lab
	store   *state.Store
	code    *code.Part
	xds     *xds.Part
	cluster *cluster.Part
	loop    *loop.Part
	stop    func()

	hidden   map[string][]byte
	incident *incident // or nil; only commands touch it

	// The store's lock guards these.
	node    *Node
	tracer  *Tracer
	holding bool
	// unsolved is the incident, until its rollout has finished once.
	unsolved *incident
}

// New returns the part. hidden is the chapter's files that no command can name.
func New(lab *engine.Lab, child *code.Part, plane *xds.Part, server *cluster.Part, worker *loop.Part, hidden map[string][]byte) *Part {
	return &Part{lab: lab, store: lab.Store.For(state.ShareGateways), code: child, xds: plane, cluster: server, loop: worker, hidden: hidden, stop: func() {}}
}

// Start implements engine.Part.
func (p *Part) Start(context.Context) error {
	if !p.lab.Has(state.PartXDS) || !p.lab.Has(state.PartController) {
		return fault.Environment.Wrap(errors.New("the part gateway needs the parts xds and controller"))
	}
	if err := p.lab.AwaitPart(p.xds, p.cluster); err != nil {
		return err
	}
	client, err := kube.New(p.cluster.Gate.AddActor(Actor))
	if err != nil {
		return fault.Environment.Wrap(err)
	}
	p.node, p.tracer = NewNode(p.store, p.cluster.Mirror, client, p.xds.Backends), NewTracer(p.xds.Gate.ClientOf)
	stopTracing := p.store.Observe(state.ShareEvents|state.ShareCluster, p.tracer.Observe)

	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		p.node.Run(ctx)
	}()
	p.stop = func() {
		cancel()
		<-stopped
		stopTracing()
	}
	return nil
}

// Stop implements engine.Part.
func (p *Part) Stop() { p.stop() }

// Facts implements engine.Part.
func (p *Part) Facts() []state.Source {
	return []state.Source{{Share: state.ShareGateways, Reads: state.ShareEvents | state.ShareXDS | state.ShareCluster | state.ShareAPI | state.ShareLoop, Fill: p.fill}}
}

func (p *Part) fill(s *state.State) {
	s.Gateways = map[string]state.Gateway{}
	for name := range s.Instances {
		described := p.node.Describe(s, name)
		described.Versions = p.tracer.Versions[described.Key]
		if i := p.unsolved; i != nil && i.Instance == name {
			if described.Incident = described.Behind != "" || s.Instances[name].Message != i.Message; !described.Incident {
				p.unsolved = nil
			}
		}
		s.Gateways[name] = described
	}
	if s.Trace = p.tracer.Trace(); p.holding {
		s.Trace.Holding, s.Trace.Next = true, Next(s)
	}
}

// BeginWait implements engine.Part.
//
// The worker and the xDS server wake each other, and are dumped one after the
// other. So the two halves count only if both were dumped after the last such move.
func (p *Part) BeginWait() engine.Wait {
	sets, activity := p.tracer.Sets, p.tracer.Activity
	return engine.Wait{
		Endless: func() bool { return p.tracer.Sets-sets > loopVersions },
		Unsettled: func() string {
			if p.node.Busy() {
				return i18n.T("the lab is still starting or stopping Pods")
			}
			if activity != p.tracer.Activity {
				activity = p.tracer.Activity
				p.code.AskForDump()
			}
			return ""
		},
	}
}

// play runs other parts' commands from within one of this part's.
func (p *Part) play(ctx context.Context, lines ...string) error {
	return p.lab.Play(ctx, state.PartGateway, lines...)
}

// vocabulary is the part's commands, for one use.
type vocabulary struct {
	*Part
	engine.Use
}

// Commands implements engine.Part.
func (p *Part) Commands(use engine.Use) []*cobra.Command {
	v := vocabulary{p, use}
	return engine.Needs(state.PartGateway, v.traceCommands(), v.incidentCommands(), v.stormCommand(), v.programmedCommand())
}
