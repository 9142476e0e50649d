// Package cluster is the part of a lab with the API server, the gate in front of it, and the
// mirror of its objects.
package cluster

import (
	"context"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/rundir"
	"github.com/cplab/cplab/internal/cluster/apigate"
	"github.com/cplab/cplab/internal/cluster/controllers"
	"github.com/cplab/cplab/internal/cluster/embedded"
	"github.com/cplab/cplab/internal/cluster/instances"
	"github.com/cplab/cplab/internal/cluster/kind"
	"github.com/cplab/cplab/internal/cluster/local"
	"github.com/cplab/cplab/internal/cluster/mirror"
	"github.com/cplab/cplab/internal/cluster/objects"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/model/state"
)

// Options says which cluster a lab has.
type Options struct {
	// Kind lends the lab the cluster of Chapter, and Local starts one from Kubernetes' own
	// programs. With neither, the cluster is embedded.
	Kind    *kind.Clusters
	Local   bool
	Chapter string
	// Kubeconfig is where to write one, if anywhere.
	Kubeconfig string
	// Arriving, unless it is nil, may delay a request of the controller's before it is recorded.
	Arriving func(*http.Request)
}

// whole reports whether the cluster has Kubernetes' own controllers.
func (o Options) whole() bool { return o.Kind != nil || o.Local }

// Part is all of the Kubernetes side that works with no child.
type Part struct {
	Mirror *mirror.Mirror
	Gate   *apigate.Gate

	lab       *engine.Lab
	options   Options
	kind      *kind.Cluster // nil on any other cluster
	user      *objects.Client
	instances *instances.Tracker
	closers   []func()
	rbac      state.RBAC // guarded by the store's lock
}

// New returns the part.
func New(lab *engine.Lab, options Options) *Part { return &Part{lab: lab, options: options} }

// Start implements engine.Part.
func (p *Part) Start(ctx context.Context) error { return fault.Environment.Wrap(p.start(ctx)) }

func (p *Part) start(ctx context.Context) error {
	server, err := p.startServer(ctx)
	if err != nil {
		return err
	}
	if p.Mirror, err = mirror.Start(ctx, p.lab.Store.For(state.ShareCluster), server); err != nil {
		return err
	}
	p.onStop(p.Mirror.Close)
	p.instances = instances.Track(p.lab.Store.For(state.ShareCluster), p.Mirror)
	hooks := apigate.Hooks{Arriving: p.options.Arriving, Written: p.written, Showing: p.instances.CatchUp, Redefined: p.Mirror.Redefined}
	if p.Gate, err = apigate.Start(p.lab.Store.For(state.ShareAPI), server, hooks); err != nil {
		return err
	}
	p.onStop(p.Gate.Close)
	if p.user, err = objects.NewClient(p.Gate.Config(apigate.User), server, p.Mirror.Kinds); err != nil {
		return err
	}
	if path := p.options.Kubeconfig; path != "" {
		p.onStop(func() { _ = os.Remove(path) })
		return p.Gate.WriteKubeconfig(path)
	}
	return nil
}

// written keeps the lab in step with a write by any actor.
func (p *Part) written(ctx context.Context, resource schema.GroupResource, reply *unstructured.Unstructured, deleted bool) {
	p.Mirror.CatchUp(ctx, resource, reply, deleted)
	p.instances.Written(resource)
	if p.options.whole() && resource == mirror.CRDs.GroupResource() && !deleted {
		_ = p.user.Backdate(ctx, reply) // at worst, the first create takes two seconds
	}
}

// startServer returns the way to the server that passes no gate.
func (p *Part) startServer(ctx context.Context) (_ *rest.Config, err error) {
	if p.options.Kind != nil {
		if p.kind, err = p.options.Kind.Borrow(ctx, p.options.Chapter); err != nil {
			return nil, err
		}
		p.onStop(p.kind.Close)
		return p.kind.Config(), nil
	}
	dir, err := rundir.Claim("")
	if err != nil {
		return nil, err
	}
	p.onStop(dir.Release)
	if p.options.Local {
		server, err := local.Start(ctx, local.Options{Dir: dir.Path, Failed: p.lab.BreakDown})
		if err != nil {
			return nil, err
		}
		p.onStop(server.Close)
		return server.Config(), nil
	}
	server, err := embedded.Start(embedded.Options{Dir: dir.Path, Failed: p.lab.BreakDown})
	if err != nil {
		return nil, err
	}
	p.onStop(server.Close)
	return server.Config(), nil
}

func (p *Part) onStop(closer func()) { p.closers = append(p.closers, closer) }

// Stop implements engine.Part.
func (p *Part) Stop() {
	for _, closer := range slices.Backward(p.closers) {
		closer()
	}
	p.closers = nil // or whoever still has the lab would keep its whole server in memory
}

// Facts implements engine.Part.
func (p *Part) Facts() []state.Source {
	return []state.Source{
		{Share: state.ShareCluster, Fill: p.Mirror.Fill}, {Share: state.ShareCluster, Fill: p.instances.Fill}, {Share: state.ShareAPI, Fill: p.Gate.Fill},
		{Share: state.ShareRBAC, Fill: func(s *state.State) { s.RBAC = p.rbac }},
	}
}

// Inquire implements engine.Inquirer.
func (p *Part) Inquire(ctx context.Context, subjects []string) {
	for _, subject := range subjects {
		if kindName, _, isObject := strings.Cut(subject, "/"); isObject {
			p.Mirror.Follow(ctx, kindName)
		}
	}
}

// BeginWait implements engine.Part.
func (p *Part) BeginWait() engine.Wait {
	p.Gate.Mark()
	return engine.Wait{Unsettled: p.unsettled}
}

func (p *Part) unsettled() string {
	reason := p.Mirror.Unsettled()
	if reason != "" || p.Gate.Looping() {
		return reason
	}
	if p.options.whole() {
		reason = controllers.Unsettled(p.Mirror.Objects)
	}
	if reason == "" && p.Gate.InFlight() > 0 {
		return i18n.T("an API request is still in flight")
	}
	return reason
}

// RunPods lets a kind cluster's node take Pods, which stay Pending until then. The
// other clusters have no node.
func (p *Part) RunPods(ctx context.Context) error {
	if p.kind == nil {
		return nil
	}
	return fault.Environment.Wrap(p.kind.RunPods(ctx))
}

// User is the client behind the object commands.
func (p *Part) User() *objects.Client { return p.user }

// vocabulary is the part's commands, for one use.
type vocabulary struct {
	*Part
	engine.Use
	version *string // the flag, in a command that has it
}

// Commands implements engine.Part.
func (p *Part) Commands(use engine.Use) []*cobra.Command {
	v := vocabulary{Part: p, Use: use}
	return engine.Needs(state.PartCluster, v.crdCommands(), v.objectCommands(), v.podCommands(), v.apiCommands(), v.webhookCommands(), v.rbacCommands())
}
