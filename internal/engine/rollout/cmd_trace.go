package rollout

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cluster/apigate"
	"github.com/cplab/cplab/internal/engine/loop"
	"github.com/cplab/cplab/internal/engine/xds"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/gate"
	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/wire"
)

// tracedWatches leaves out Deployments, whose events only echo the worker's own writes.
var tracedWatches = []string{api.Resource.Resource, "pods"}

func (v vocabulary) traceCommands() *cobra.Command {
	return cmdtree.Group("trace", i18n.T("Follow a change from the API server to the client, and back to status"), &cobra.Command{
		Use: "hold", Short: i18n.T("Hold every gate: the watches, the queue, the worker's writes and the xDS streams"),
		Example: "  trace hold", Args: cmdtree.Exactly(0),
		RunE: func(cmd *cobra.Command, _ []string) error { return v.holdGates(cmd.Context()) },
	}, v.traceStepCommand(), &cobra.Command{
		Use: "release", Short: i18n.T("Open every gate again"), Example: "  trace release", Args: cmdtree.Exactly(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := v.requireHolding(); err != nil {
				return err
			}
			return v.openGates(cmd.Context())
		},
	})
}

func (v vocabulary) traceStepCommand() *cobra.Command {
	var count uint
	cmd := &cobra.Command{
		Use: "step", Short: i18n.T("Let the change make its next hop"), Example: "  trace step\n  trace step --count 3", Args: cmdtree.Exactly(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := v.requireHolding(); err != nil {
				return err
			}
			for range count {
				next := v.State().Trace.Next
				if next == "" {
					cmd.Println(i18n.T("Nothing is waiting at any gate."))
					return nil
				}
				if err := v.stepGate(cmd.Context(), next); err != nil {
					return err
				}
				cmd.Println(i18n.T("passed: %s", next))
			}
			return nil
		},
	}
	cmd.Flags().UintVar(&count, "count", 1, i18n.T("make up to so many hops"))
	return cmd
}

func (p *Part) requireHolding() error {
	if !p.lab.State().Trace.Holding {
		return fault.Usage.Wrap(i18n.Errorf("the gates are open; first run: trace hold"))
	}
	return nil
}

func (p *Part) holdGates(ctx context.Context) error {
	if err := p.loop.RequireStarted(); err != nil || p.lab.State().Trace.Holding {
		return err
	}
	if err := p.loop.Pace(ctx, wire.Pace{Paused: true}); err != nil {
		return err
	}
	for _, resource := range tracedWatches {
		p.cluster.Gate.HoldWatch(resource)
	}
	p.cluster.Gate.AddRule(state.Rule{Actor: apigate.Controller, Verb: "write"})
	p.holdStreams(gate.Responses)
	p.store.Update(func() { p.holding = true })
	return nil
}

// holdStreams holds one direction of every stream, which lets the other go.
func (p *Part) holdStreams(direction gate.Direction) {
	for _, name := range xds.StreamNames(p.lab.State()) {
		p.xds.Gate.Hold(name, direction)
	}
}

func (p *Part) stepGate(ctx context.Context, hop string) error {
	flush := func(resource string) {
		p.cluster.Gate.ReleaseWatch(resource)
		p.cluster.Gate.HoldWatch(resource)
	}
	switch hop {
	case state.HopWatch:
		flush(api.Resource.Resource)
	case state.HopIndex:
		flush("pods")
	case state.HopRound:
		if err := p.loop.Pace(ctx, wire.Pace{Paused: true, Rounds: 1}); err != nil {
			return err
		}
	case state.HopResponse:
		p.holdStreams(gate.Requests)
	case state.HopACK:
		p.holdStreams(gate.Responses)
	case state.HopStatus:
		// The watch echoes a status write, which is no news unless it has some waiting.
		if p.lab.State().Informers[api.Resource.Resource].Watch.Behind == 0 {
			p.cluster.Gate.ReleaseWatch(api.Resource.Resource)
			defer p.cluster.Gate.HoldWatch(api.Resource.Resource)
		}
		p.cluster.Gate.StepRequest()
	case state.HopDeployment:
		p.cluster.Gate.StepRequest()
	}
	return p.lab.Settle(ctx)
}

// openGates ends every hold, whichever command began it.
func (p *Part) openGates(ctx context.Context) error {
	p.store.Update(func() { p.holding = false })
	p.cluster.Gate.Release()
	s := p.lab.State()
	for _, resource := range loop.WatchedResources(s) {
		p.cluster.Gate.ReleaseWatch(resource)
	}
	for _, name := range xds.StreamNames(s) {
		_ = p.xds.Gate.Release(name) // it fails only if there is no hold
	}
	if !s.Queue.Started {
		return nil
	}
	return p.loop.Pace(ctx, wire.Pace{})
}
