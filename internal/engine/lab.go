// Package engine is one running lab: its list of parts, the turn that its commands take, and
// the barrier that ends each. The parts are the folders below, and session assembles them.
package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/patience"
	"github.com/cplab/cplab/internal/model/state"
)

// Patience is how long the lab waits for the code under study, or for things to
// settle, counting only the time in which both could run. Nothing that works comes near
// it, so no verdict depends on its value.
const Patience = 15 * time.Second

// ErrOutOfPatience is the cause of a wait that has reached the lab's patience.
var ErrOutOfPatience = errors.New("out of patience")

// Lab is safe for concurrent use once it has started, and runs one command at a time.
type Lab struct {
	Store *state.Store

	names    []string // of the parts, as lessons and the state give them
	patience time.Duration
	offered  []Part    // for their commands
	members  []*member // those that run

	turn       chan struct{} // held by a command, and by Close
	closing    context.Context
	beginClose context.CancelCauseFunc
	stopped    sync.Once
	acted      atomic.Int64
	featured   atomic.Pointer[[]string]
	conditions sync.Map // its keys are the *condition of each When

	// Guarded by the store's lock.
	command   state.Command
	stepAfter int64
}

// New returns a lab to which parts can be added. names are from the state.Part constants.
func New(names []string, patience time.Duration) *Lab {
	l := &Lab{Store: state.NewStore(), names: names, patience: patience, turn: make(chan struct{}, 1)}
	l.closing, l.beginClose = context.WithCancelCause(context.Background())
	return l
}

// Has reports whether the lab was asked for the named part.
func (l *Lab) Has(name string) bool { return slices.Contains(l.names, name) }

// Add appends a part, after any that it uses. One that does not run only lends its commands,
// which say what the lab lacks.
func (l *Lab) Add(part Part, runs bool) {
	l.offered = append(l.offered, part)
	if runs {
		l.members = append(l.members, &member{Part: part, started: make(chan struct{})})
	}
}

// Start starts the parts side by side. If any fails, it stops them all, and returns the
// error of the first in the list.
func (l *Lab) Start(ctx context.Context) (err error) {
	for _, m := range l.members {
		go func() {
			defer close(m.started)
			m.err = m.Start(ctx)
		}()
	}
	for _, m := range l.members {
		<-m.started
		err = cmp.Or(err, m.err)
	}
	if err != nil {
		l.Close()
		return err
	}
	sources := []state.Source{{Share: state.ShareLab, Fill: func(s *state.State) { s.Parts, s.Command, s.StepAfter = l.names, l.command, l.stepAfter }}}
	for _, m := range l.members {
		sources = append(sources, m.Facts()...)
	}
	l.Store.AddSources(sources...)
	return nil
}

// AwaitPart returns once those of parts that the lab runs have started, or one has failed to.
func (l *Lab) AwaitPart(parts ...Part) error {
	for _, m := range l.members {
		if slices.Contains(parts, m.Part) {
			if <-m.started; m.err != nil {
				return m.err
			}
		}
	}
	return nil
}

// Close interrupts any command, and stops every part. The state stays readable.
func (l *Lab) Close() {
	l.beginClose(fault.Environment.Wrap(i18n.Errorf("the lab has stopped")))
	l.turn <- struct{}{}
	defer func() { <-l.turn }()
	l.stopped.Do(func() {
		for _, m := range slices.Backward(l.members) {
			m.Stop()
		}
	})
}

// BreakDown ends the lab's commands, now and later, since the machine has failed it.
func (l *Lab) BreakDown(cause error) {
	l.beginClose(fault.Environment.Wrap(cause))
	l.Store.Emit(state.Event{Source: state.SourceLab, Kind: "breakdown", Summary: cause.Error(), Failed: true}, nil)
}

// MachineFault returns what the machine has done to the lab, if anything: a full disk, or
// a process that was killed. No failure in such a lab says anything about the code.
func (l *Lab) MachineFault(ctx context.Context) error {
	err := context.Cause(l.closing)
	for _, s := range l.supervisors() {
		if err == nil {
			err = s.MachineFault(ctx)
		}
	}
	return err
}

func (l *Lab) supervisors() (found []Supervisor) {
	for _, m := range l.members {
		if s, ok := m.Part.(Supervisor); ok {
			found = append(found, s)
		}
	}
	return found
}

// BeginStep marks the events from here on as those of a lesson's next step.
func (l *Lab) BeginStep() {
	l.Store.For(state.ShareLab).Update(func() { l.stepAfter = l.Store.LastSeq() })
}

// Patience is how long this lab waits for anything.
func (l *Lab) Patience() time.Duration { return l.patience }

// WithPatience returns a context that ends with cause once the lab and its processes have had limit to work.
func (l *Lab) WithPatience(ctx context.Context, limit time.Duration, cause error) (context.Context, context.CancelFunc) {
	return patience.WithLimit(ctx, limit, cause, l.PIDs()...)
}

// PIDs are those of the lab's processes, in the order of its parts.
func (l *Lab) PIDs() (pids []int) {
	for _, s := range l.supervisors() {
		pids = append(pids, s.PIDs()...)
	}
	return pids
}

// State returns the lab's state.
func (l *Lab) State() *state.State {
	current, _ := l.Store.Current()
	return current
}
