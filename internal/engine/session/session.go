// Package session assembles a lab from its parts, and holds one lab after another.
package session

import (
	"context"
	"sync"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/model/control"
	"github.com/cplab/cplab/internal/model/state"
)

// Session holds one lab at a time. Lessons replace their lab often, and a viewer of
// the Session follows from one to the next. It implements control.Lab.
type Session struct {
	kubeconfig string

	mu       sync.Mutex
	lab      *Lab         // nil between labs
	store    *state.Store // that of lab, or an empty one
	files    map[string]engine.File
	address  string // of the last xDS gate, which the next one tries to keep
	replaced chan struct{}
}

// New returns an empty session, whose labs write their kubeconfig at the given
// path, or nowhere if it is "".
func New(kubeconfig string) *Session {
	return &Session{kubeconfig: kubeconfig, store: state.NewStore(), replaced: make(chan struct{})}
}

// Start stops the session's lab and starts another, in which commands can name files.
// Calls of Start and Clear must not overlap.
func (s *Session) Start(ctx context.Context, options Options, files map[string]engine.File) (*Lab, error) {
	s.Clear()
	options.Kubeconfig, options.XDS.Address = s.kubeconfig, s.address
	r, err := Start(ctx, options)
	if err != nil {
		return nil, err
	}
	if address := r.XDSAddress(); address != "" {
		s.address = address
	}
	s.replace(r, r.Store, files)
	return r, nil
}

// Clear stops the session's lab, if it has one.
func (s *Session) Clear() {
	if r := s.replace(nil, state.NewStore(), nil); r != nil {
		r.Close()
	}
}

func (s *Session) replace(r *Lab, store *state.Store, files map[string]engine.File) (previous *Lab) {
	s.mu.Lock()
	defer s.mu.Unlock()
	previous, s.lab, s.store, s.files = s.lab, r, store, files
	close(s.replaced)
	s.replaced = make(chan struct{})
	return previous
}

func (s *Session) current(dir string) (*Lab, engine.Files, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.lab == nil {
		return nil, engine.Files{}, fault.Environment.Wrap(i18n.Errorf("no lab is up at this moment; try again once the step has started"))
	}
	return s.lab, engine.Files{Dir: dir, Lesson: s.files}, nil
}

// Actions is that of the session's lab, or 0 if it has none.
func (s *Session) Actions() int {
	if r, _, err := s.current(""); err == nil {
		return r.Actions()
	}
	return 0
}

// State implements control.Lab.
func (s *Session) State(ctx context.Context, seen int64) (*state.State, error) {
	for {
		s.mu.Lock()
		store, replaced := s.store, s.replaced
		s.mu.Unlock()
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
func (s *Session) Do(ctx context.Context, command control.Command) (string, error) {
	r, files, err := s.current(command.Dir)
	if err != nil {
		return "", err
	}
	return r.Do(ctx, command.Args, files)
}

// Complete implements control.Lab.
func (s *Session) Complete(_ context.Context, command control.Command) ([]string, error) {
	r, files, err := s.current(command.Dir)
	if err != nil {
		return nil, err
	}
	return r.Complete(command.Args, files), nil
}

// Detail implements control.Lab.
func (s *Session) Detail(_ context.Context, seq int64) (string, error) {
	r, _, err := s.current("")
	if err != nil {
		return "", err
	}
	return r.Store.Detail(seq), nil
}

// Env implements control.Lab.
func (s *Session) Env(context.Context) (control.Env, error) {
	r, _, err := s.current("")
	if err != nil {
		return control.Env{}, err
	}
	return control.Env{Kubeconfig: s.kubeconfig, XDS: r.XDSAddress()}, nil
}
