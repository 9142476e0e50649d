package engine

import (
	"bytes"
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine/rollout"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/kube"
)

// loopVersions is how many versions the code may set within one barrier before
// the lab stops waiting for it to finish.
const loopVersions = 40

// gatewayPart joins the cluster to the xDS side. The store's lock guards it.
type gatewayPart struct {
	node    *rollout.Node
	tracer  *rollout.Tracer
	holding bool

	incident *uint // its seed, or nil; only commands touch it

	barrier    int // the barrier that is waiting, by its number among the process's dumps
	setsBefore int // the tracer's Sets when it began
	activity   int // the tracer's Activity when a dump was last asked for
}

// startGateway does nothing in a lab without that part.
func (r *Lab) startGateway() error {
	if !r.has(state.PartGateway) {
		return nil
	}
	if !r.has(state.PartXDS) || !r.has(state.PartController) {
		return errors.New("the part gateway needs the parts xds and controller")
	}
	client, err := kube.New(r.cluster.gate.AddActor(rollout.Actor))
	if err != nil {
		return err
	}
	g := &gatewayPart{node: rollout.NewNode(r.Store, r.cluster.mirror, client, r.xds.backends), tracer: rollout.NewTracer()}
	r.gateway = g
	r.Store.AddSource(g.fill)
	r.onClose(r.Store.Observe(g.tracer.Observe))

	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		g.node.Run(r.closing)
	}()
	r.onClose(func() { <-stopped })
	return nil
}

func (g *gatewayPart) fill(s *state.State) {
	s.Gateways = map[string]state.Gateway{}
	for name := range s.Instances {
		described := g.node.Describe(s, name)
		described.Versions = g.tracer.Versions[described.Key]
		s.Gateways[name] = described
	}
	if s.Trace = g.tracer.Trace(); g.holding {
		s.Trace.Holding, s.Trace.Next = true, rollout.Next(s)
	}
}

// unsettled is the gateway's share of the barrier, and decided is whether the
// other parts need not be asked. g may be nil.
//
// The worker and the xDS server wake each other, and are dumped one after the
// other. So the two halves count only if both were dumped after the last such move.
func (g *gatewayPart) unsettled(p *process, barrier int) (reason string, decided bool) {
	if g == nil {
		return "", false
	}
	if g.barrier != barrier {
		g.barrier, g.setsBefore = barrier, g.tracer.Sets
	}
	if g.tracer.Sets-g.setsBefore > loopVersions {
		return "", true
	}
	if g.node.Busy() {
		return i18n.T("the lab is still starting or stopping Pods"), true
	}
	if g.activity != g.tracer.Activity {
		g.activity = g.tracer.Activity
		p.asked++
		p.signal()
	}
	if p.ended == nil && p.dumped < p.asked {
		return i18n.T("the code is still running"), true
	}
	return "", false
}

func (v vocabulary) gatewayVocabulary() []*cobra.Command {
	return needs(state.PartGateway, v.traceCommands(), v.incidentCommands(), v.stormCommand())
}

// play runs lab commands from within one, and lets the lab settle after each.
// They can name no file, and are not announced on the timeline.
func (r *Lab) play(ctx context.Context, lines ...string) error {
	for _, line := range lines {
		args, err := Split(line)
		if err != nil {
			return err
		}
		root := vocabulary{Lab: r, withhold: &discretion{}}.tree()
		root.SetArgs(append([]string{}, args...))
		root.SetOut(&bytes.Buffer{})
		root.SetErr(&bytes.Buffer{})
		root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
			if part := annotation(cmd, needsPart); part == state.PartGateway || part != "" && !r.has(part) {
				return i18n.Errorf("%s cannot be used here", strings.TrimSpace(cmd.CommandPath()))
			}
			return nil
		}
		if err := root.ExecuteContext(ctx); err != nil {
			return err
		}
		if err := r.Settle(ctx); err != nil {
			return err
		}
	}
	return nil
}
