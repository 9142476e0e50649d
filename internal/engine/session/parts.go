package session

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/cluster/kind"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/cluster"
	"github.com/cplab/cplab/internal/engine/code"
	"github.com/cplab/cplab/internal/engine/conversion"
	"github.com/cplab/cplab/internal/engine/instance"
	"github.com/cplab/cplab/internal/engine/loop"
	"github.com/cplab/cplab/internal/engine/program"
	"github.com/cplab/cplab/internal/engine/rollout"
	"github.com/cplab/cplab/internal/engine/xds"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/runner"
)

// wholeClusterPatience is longer, since the garbage collector looks for new kinds only
// twice a minute.
const wholeClusterPatience = 2 * time.Minute

// Options says what a lab has.
type Options struct {
	// Parts are from the state.Part constants. An informer, a controller or a conversion implies a cluster.
	Parts []string
	// Code returns what runs in the child. The cluster starts meanwhile, so it may
	// compile. If it is nil, the child runs the lab's own program for Parts.
	Code func() (runner.Executable, error)
	// Kind lends the lab the cluster of Chapter, and Local starts one from Kubernetes' own
	// programs. With neither, the cluster is embedded.
	Kind    *kind.Clusters
	Local   bool
	Chapter string
	// Hidden is the chapter's files that a part may read, and no command can name.
	Hidden map[string][]byte
	// Kubeconfig is where to write one, if anywhere.
	Kubeconfig string
	XDS        xds.Options
	// Program, unless it is nil, is a whole program as the code under study. It implies a
	// cluster, unless it is a project with the xds part, and so the control plane.
	Program *program.Options
	// Prepare, unless it is nil, runs once the parts have started. Program is launched after it,
	// or without it by the command code restart.
	Prepare func(context.Context, *Lab) error
	// Patience replaces engine.Patience, unless it is zero.
	Patience time.Duration
}

// Lab is a lab with its parts.
type Lab struct {
	*engine.Lab
	// Program is nil unless the options have one.
	Program *program.Part
	xds     *xds.Part
	cluster *cluster.Part
	child   *code.Part
}

// assemble is the one list of parts.
func assemble(o Options) *Lab {
	if o.Program != nil {
		o.Parts = append(slices.Clone(o.Parts), state.PartProgram)
		if project := o.Program.Project; project != nil && slices.Contains(o.Parts, state.PartXDS) {
			o.XDS.Upstream, o.XDS.Unawaited = project.Port.Address(), o.Program.Quiet == 0
		} else if !slices.Contains(o.Parts, state.PartCluster) {
			o.Parts = append(o.Parts, state.PartCluster)
		}
	}
	if slices.Contains(o.Parts, state.PartConversion) {
		o.Kind = nil // a server in a container cannot call a webhook on this machine's loopback
	}
	patience := engine.Patience
	if UsesCluster(o.Parts) && (o.Kind != nil || o.Local) {
		patience = wholeClusterPatience
	}
	if UsesCluster(o.Parts) && !slices.Contains(o.Parts, state.PartCluster) {
		o.Parts = append(slices.Clone(o.Parts), state.PartCluster)
	}
	if o.Code == nil {
		o.Code = func() (runner.Executable, error) { return ownProgram(o.Parts) }
	}
	lab := engine.New(o.Parts, cmp.Or(o.Patience, patience))

	child := code.New(lab, o.Code)
	plane := xds.New(lab, child, o.XDS)
	server := cluster.New(lab, cluster.Options{Kind: o.Kind, Local: o.Local, Chapter: o.Chapter, Kubeconfig: o.Kubeconfig, Arriving: child.AwaitNotes})
	worker := loop.New(lab, child, server)

	lab.Add(plane, lab.Has(state.PartXDS))
	lab.Add(server, lab.Has(state.PartCluster))
	lab.Add(instance.New(lab, server), lab.Has(state.PartCluster))
	lab.Add(worker, lab.Has(state.PartCluster))
	lab.Add(conversion.New(lab, child, server), lab.Has(state.PartConversion))
	lab.Add(child, true) // after its guests, since it needs them while it runs
	lab.Add(rollout.New(lab, child, plane, server, worker, o.Hidden), lab.Has(state.PartGateway))
	whole := &Lab{Lab: lab, xds: plane, cluster: server, child: child}
	studied := program.New(lab, server, *cmp.Or(o.Program, &program.Options{}), surroundings{whole, worker, o.XDS.Upstream})
	if lab.Add(studied, o.Program != nil); o.Program != nil {
		whole.Program = studied
		child.StandAside(studied)
	}
	return whole
}

// ownProgram returns the linked program that hosts parts, with no exercise in it.
func ownProgram(parts []string) (runner.Executable, error) {
	hosts := slices.DeleteFunc([]string{state.PartInformer, state.PartController, state.PartConversion, state.PartXDS}, func(host string) bool { return !slices.Contains(parts, host) })
	return runner.Linked("lab/"+strings.Join(hosts, "+"), runner.OriginLab)
}

// Start returns a lab whose parts are all running. A failure of the code under
// study is a fault.Failed; any other is the environment's.
func Start(ctx context.Context, options Options) (*Lab, error) {
	lab := assemble(options)
	if err := lab.Start(ctx); err != nil {
		return nil, err
	}
	if err := lab.prepare(ctx, options); err != nil {
		lab.Close()
		return nil, err
	}
	return lab, nil
}

// UsesCluster reports whether a lab with these parts has a cluster.
func UsesCluster(parts []string) bool {
	return slices.Contains(parts, state.PartCluster) || slices.Contains(parts, state.PartInformer) || slices.Contains(parts, state.PartController) ||
		slices.Contains(parts, state.PartConversion)
}

// Commands returns every lab command, to read and not to run.
func Commands() *cobra.Command { return assemble(Options{}).Commands() }

// Validate reports what would be wrong with a command in any lab.
func Validate(args []string) error { return assemble(Options{}).Validate(args) }

// XDSAddress is where xDS clients connect, or "" if the lab has no control plane.
func (l *Lab) XDSAddress() string {
	if !l.Has(state.PartXDS) {
		return ""
	}
	return l.xds.Gate.Address()
}

// RunPods lets a kind cluster's node take Pods.
func (l *Lab) RunPods(ctx context.Context) error { return l.cluster.RunPods(ctx) }
