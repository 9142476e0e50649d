// Package engine is one running lab. It owns the parts, and offers the vocabulary of
// commands that scripts, the TUI's prompt and cplab do all share.
package engine

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/rundir"
	"github.com/cplab/cplab/internal/cluster/kind"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/runner"
)

// Patience is how long the lab waits for the code under study, or for things to
// settle, counting only the time in which both could run. Nothing that works comes near
// it, so no verdict depends on its value.
const Patience = 15 * time.Second

// kindPatience is longer, since the garbage collector looks for new kinds only
// twice a minute.
const kindPatience = 2 * time.Minute

// Options says what a lab has.
type Options struct {
	// Parts are from the state.Part constants. An informer or a controller implies a cluster.
	Parts []string
	// Code returns what runs in the child. The cluster starts meanwhile, so it may
	// compile. If it is nil, the child runs the lab's own program for Parts.
	Code func() (runner.Executable, error)
	// Kind lends the lab the cluster of Chapter. If it is nil, the cluster is embedded.
	Kind    *kind.Clusters
	Chapter string
	// Kubeconfig is where to write one, if anywhere.
	Kubeconfig string
	// XDSAddress is the address that the xDS gate should have, if it is free.
	XDSAddress string
	// Patience replaces the constant of that name, unless it is zero.
	Patience time.Duration
}

// Lab is a running lab. It is safe for concurrent use, and runs one command at a time.
type Lab struct {
	Store *state.Store

	options    Options
	dir        *rundir.Dir
	closers    []func()
	xds        *xdsPart       // nil if the lab has none
	cluster    *clusterPart   // likewise
	gateway    *gatewayPart   // likewise
	controller controllerPart // what outlives a restart of the child
	turn       chan struct{}
	closing    context.Context
	beginClose context.CancelCauseFunc
	serving    chan struct{} // closed once the parts have their ports
	acted      atomic.Int64

	// The store's lock guards these.
	process *process // nil if the lab has no code under study
	command state.Command
}

// Start returns a lab whose parts are all running. A failure of the code under
// study is a fault.Failed; any other is the environment's.
func Start(ctx context.Context, options Options) (_ *Lab, err error) {
	if options.Patience == 0 {
		options.Patience = Patience
		if options.Kind != nil && UsesCluster(options.Parts) {
			options.Patience = kindPatience
		}
	}
	r := &Lab{Store: state.NewStore(), options: options, turn: make(chan struct{}, 1), serving: make(chan struct{})}
	if UsesCluster(options.Parts) && !r.has(state.PartCluster) {
		r.options.Parts = append(slices.Clone(options.Parts), state.PartCluster)
	}
	if r.dir, err = rundir.Claim(""); err != nil {
		return nil, err
	}
	r.closing, r.beginClose = context.WithCancelCause(context.Background())
	r.onClose(r.dir.Release)
	defer func() {
		if err != nil {
			r.Close()
		}
	}()
	r.Store.AddSource(r.fill)

	if r.has(state.PartXDS) {
		if err := r.startXDS(); err != nil {
			return nil, fault.Environment.Wrap(err)
		}
	}
	// The child needs no cluster until a command starts its loop, so the two start together.
	child := make(chan error, 1)
	go func() { child <- r.startCode(ctx) }()
	if r.has(state.PartCluster) {
		err = r.startCluster(ctx)
	}
	if err == nil {
		err = r.startGateway()
	}
	if err == nil && r.has(state.PartController) {
		_, err = r.registry()
	}
	close(r.serving)
	err = cmp.Or(fault.Environment.Wrap(err), <-child)
	r.onClose(r.stopCode)
	if err != nil {
		return nil, err
	}
	return r, nil
}

// UsesCluster reports whether a lab with these parts has a cluster.
func UsesCluster(parts []string) bool {
	return slices.Contains(parts, state.PartCluster) || slices.Contains(parts, state.PartInformer) || slices.Contains(parts, state.PartController)
}

func (r *Lab) has(part string) bool { return slices.Contains(r.options.Parts, part) }

func (r *Lab) hasLoop() bool { return r.has(state.PartInformer) || r.has(state.PartController) }

func (r *Lab) onClose(closer func()) { r.closers = append(r.closers, closer) }

// Close interrupts any command, stops every part, and deletes the lab's files.
// The state stays readable.
func (r *Lab) Close() {
	r.beginClose(fault.Environment.Wrap(i18n.Errorf("the lab has stopped")))
	r.turn <- struct{}{}
	defer func() { <-r.turn }()
	for _, closer := range slices.Backward(r.closers) {
		closer()
	}
	r.closers = nil
}

// breakDown ends the lab's commands, now and later, since the machine has failed it.
func (r *Lab) breakDown(cause error) {
	r.beginClose(fault.Environment.Wrap(cause))
	r.Store.Emit(state.Event{Source: state.SourceLab, Kind: "breakdown", Summary: cause.Error(), Failed: true}, nil)
}

// Patience is how long this lab waits for anything.
func (r *Lab) Patience() time.Duration { return r.options.Patience }

// State returns the lab's state.
func (r *Lab) State() *state.State {
	current, _ := r.Store.Current()
	return current
}

func (r *Lab) fill(s *state.State) {
	s.Parts, s.Command = r.options.Parts, r.command
	if p := r.process; p != nil {
		s.Code = state.Code{Origin: p.origin, Running: p.ended == nil}
		if p.ended != nil {
			s.Code.Crash = p.ended.Error()
		}
	}
}
