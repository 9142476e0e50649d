package engine

import (
	"context"
	"sync"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/control"
	"github.com/cplab/cplab/internal/model/state"
)

// Bench holds one lab at a time. Lessons replace their lab often, and a viewer of
// the Bench follows from one to the next. It implements control.Lab.
type Bench struct {
	kubeconfig string

	mu       sync.Mutex
	rig      *Lab         // nil between labs
	store    *state.Store // that of rig, or an empty one
	files    map[string]File
	address  string // of the last xDS gate, which the next one tries to keep
	replaced chan struct{}
}

// NewBench returns an empty bench, whose labs write their kubeconfig at the given
// path, or nowhere if it is "".
func NewBench(kubeconfig string) *Bench {
	return &Bench{kubeconfig: kubeconfig, store: state.NewStore(), replaced: make(chan struct{})}
}

// Start stops the bench's lab and starts another, in which commands can name files.
// Calls of Start and Clear must not overlap.
func (b *Bench) Start(ctx context.Context, options Options, files map[string]File) (*Lab, error) {
	b.Clear()
	options.Kubeconfig, options.XDSAddress = b.kubeconfig, b.address
	r, err := Start(ctx, options)
	if err != nil {
		return nil, err
	}
	if address := r.XDSAddress(); address != "" {
		b.address = address
	}
	b.replace(r, r.Store, files)
	return r, nil
}

// Clear stops the bench's lab, if it has one.
func (b *Bench) Clear() {
	if r := b.replace(nil, state.NewStore(), nil); r != nil {
		r.Close()
	}
}

func (b *Bench) replace(r *Lab, store *state.Store, files map[string]File) (previous *Lab) {
	b.mu.Lock()
	defer b.mu.Unlock()
	previous, b.rig, b.store, b.files = b.rig, r, store, files
	close(b.replaced)
	b.replaced = make(chan struct{})
	return previous
}

func (b *Bench) current(dir string) (*Lab, Files, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.rig == nil {
		return nil, Files{}, fault.Environment.Wrap(i18n.Errorf("no lab is up at this moment; try again once the step has started"))
	}
	return b.rig, Files{Dir: dir, Lesson: b.files}, nil
}

// Actions is that of the bench's lab, or 0 if it has none.
func (b *Bench) Actions() int {
	if r, _, err := b.current(""); err == nil {
		return r.Actions()
	}
	return 0
}

// State implements control.Lab.
func (b *Bench) State(ctx context.Context, seen int64) (*state.State, error) {
	for {
		b.mu.Lock()
		store, replaced := b.store, b.replaced
		b.mu.Unlock()
		current, changed := store.Current()
		if current.Revision != seen {
			return current, nil
		}
		select {
		case <-changed:
		case <-replaced:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// Do implements control.Lab.
func (b *Bench) Do(ctx context.Context, command control.Command) (string, error) {
	r, files, err := b.current(command.Dir)
	if err != nil {
		return "", err
	}
	return r.Do(ctx, command.Args, files)
}

// Complete implements control.Lab.
func (b *Bench) Complete(_ context.Context, command control.Command) ([]string, error) {
	r, files, err := b.current(command.Dir)
	if err != nil {
		return nil, err
	}
	return r.Complete(command.Args, files), nil
}

// Detail implements control.Lab.
func (b *Bench) Detail(_ context.Context, seq int64) (string, error) {
	r, _, err := b.current("")
	if err != nil {
		return "", err
	}
	return r.Store.Detail(seq), nil
}

// Env implements control.Lab.
func (b *Bench) Env(context.Context) (control.Env, error) {
	r, _, err := b.current("")
	if err != nil {
		return control.Env{}, err
	}
	return control.Env{Kubeconfig: b.kubeconfig, XDS: r.XDSAddress()}, nil
}
