// Package instance is the part of a lab that runs a GatewayInstance's Deployment on a real Envoy.
package instance

import (
	"context"
	"errors"
	"maps"
	"os/exec"
	"syscall"

	"github.com/spf13/cobra"
	appsv1 "k8s.io/api/apps/v1"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cluster/envoyargs"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/cluster"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/runner/confine"
	"github.com/cplab/cplab/internal/xds/envoy"
)

// Part keeps no Envoy running. It starts one for each request, and remembers the answer.
type Part struct {
	lab     *engine.Lab
	cluster *cluster.Part
	served  map[string]state.Served // guarded by the store's lock
}

// New returns the part.
func New(lab *engine.Lab, server *cluster.Part) *Part {
	return &Part{lab: lab, cluster: server, served: map[string]state.Served{}}
}

// Start implements engine.Part.
func (*Part) Start(context.Context) error { return nil }

// Stop implements engine.Part.
func (*Part) Stop() {}

// Facts implements engine.Part.
func (p *Part) Facts() []state.Source {
	return []state.Source{{Share: state.ShareServed, Fill: func(s *state.State) { s.Served = maps.Clone(p.served) }}}
}

// BeginWait implements engine.Part.
func (*Part) BeginWait() engine.Wait { return engine.Wait{Unsettled: func() string { return "" }} }

// Commands implements engine.Part.
func (p *Part) Commands(use engine.Use) []*cobra.Command {
	names := engine.KeysOf(func(s *state.State) map[string]state.Instance { return s.Instances })
	request := &cobra.Command{
		Use: "request NAME", Short: i18n.T("Start a real Envoy with the arguments in an instance's Deployment, and print its answer"),
		Example: "  instance request demo", Args: cmdtree.Exactly(1), ValidArgsFunction: use.Completes(names, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			instance, exists := use.State().Instances[args[0]]
			if !exists {
				return fault.Unknown("GatewayInstance", args[0], names(use.State()))
			}
			reply, err := p.request(cmd.Context(), args[0], instance.Applied)
			if err == nil {
				cmd.Println(i18n.T("Envoy answers %q", reply))
			}
			return err
		},
	}
	return engine.Needs(state.PartCluster, cmdtree.Group("instance", i18n.T("A GatewayInstance's own Envoy"), engine.ReadOnly(request)))
}

func (p *Part) request(ctx context.Context, name string, applied state.Applied) (string, error) {
	deployment, err := p.cluster.Deployment(name)
	if err != nil {
		return "", err
	}
	ctx, cancel := p.lab.WithPatience(ctx, p.lab.Patience(), engine.ErrOutOfPatience)
	defer cancel()
	served := state.Served{Written: applied.Written}
	served.Reply, err = Answer(ctx, deployment)
	if refusal, refused := errors.AsType[*envoy.Refusal](err); refused {
		served.Refusal, err = state.Clip(refusal.Reason), i18n.Errorf("Envoy does not start: %w", err)
	} else if errors.Is(err, syscall.E2BIG) { // the system's refusal, before Envoy reads anything
		served.Refusal, err = syscall.E2BIG.Error(), i18n.Errorf("Envoy does not start: %w", syscall.E2BIG)
	} else if err != nil {
		return "", err
	}
	p.lab.Store.For(state.ShareServed).Update(func() { p.served[name] = served })
	return served.Reply, err
}

// Answer is what a Deployment's Envoy replies. A learner's code wrote its arguments, so it is
// confined as that code is.
func Answer(ctx context.Context, deployment *appsv1.Deployment) (string, error) {
	path, err := envoy.Find()
	if err != nil {
		return "", err
	}
	args, err := envoyargs.OnLoopback(deployment.Spec.Template.Spec)
	if err != nil {
		return "", err
	}
	cell, err := confine.NewCell()
	if err != nil {
		return "", fault.Environment.Wrap(err)
	}
	defer cell.Close()
	return envoy.AnswerOnce(ctx, path, cell.Home(), args, func(cmd *exec.Cmd) error { return cell.StartCopy(cmd, nil) })
}
