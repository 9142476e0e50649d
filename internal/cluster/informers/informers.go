// Package informers sets the child's informers and workqueue beside the API
// server, and tells when they have nothing left to do.
package informers

import (
	"slices"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cluster/apigate"
	"github.com/cplab/cplab/internal/cluster/mirror"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/wire"
)

// Dumps holds the latest dump of the child's loop. The store's lock guards it.
type Dumps struct {
	store  *state.Store
	server *mirror.Mirror
	gate   *apigate.Gate
	dump   *wire.LoopInsides // nil until the loop has started

	selection selection
	described map[string]description // by resource
	lookups   []state.Lookup
}

// New returns the Dumps of a loop that has not started.
func New(store *state.Store, server *mirror.Mirror, gate *apigate.Gate) *Dumps {
	return &Dumps{store: store, server: server, gate: gate, described: map[string]description{}}
}

// Apply takes in a dump, or nil for a loop that is being restarted.
func (in *Dumps) Apply(dump *wire.LoopInsides) {
	in.store.Update(func() {
		if dump != nil && dump.Running && in.dump != nil {
			dump.Informers = in.dump.Informers
		}
		if dump == nil && in.dump != nil {
			// It still counts as started, since its successor may crash before any dump.
			dump = &wire.LoopInsides{Queue: wire.Queue{Paused: in.dump.Queue.Paused}}
		}
		in.dump = dump
	})
}

// SetLookups records what index measure found.
func (in *Dumps) SetLookups(lookups []state.Lookup) {
	in.store.Update(func() { in.lookups = lookups })
}

// Progress is how far the informer on resource had come at the last dump. The
// caller holds the store's lock.
func (in *Dumps) Progress(resource string) wire.Progress {
	if in.dump != nil {
		for _, informer := range in.dump.Informers {
			if informer.Resource == resource {
				return informer.Progress
			}
		}
	}
	return wire.Progress{}
}

// Unsettled says what the loop has yet to do, or returns "" if nothing. The
// caller holds the store's lock, and has applied a dump since its last command.
func (in *Dumps) Unsettled() string {
	if in.dump == nil || in.gate.Looping() {
		return ""
	}
	if in.dump.Running {
		return i18n.T("the code is still running")
	}
	for _, informer := range in.dump.Informers {
		if !in.caughtUp(informer) {
			return i18n.T("the informer on %s has not caught up", informer.Resource)
		}
		if read := informer.Read; read.Call != "" && !read.Done && !read.Waiting {
			return i18n.T("%s has not returned", read.Call)
		}
	}
	queue := in.dump.Queue
	if len(queue.Processing) > 0 {
		// There is one worker, so while it is held nothing else can happen.
		if in.gate.Holds(apigate.Controller) {
			return ""
		}
		return i18n.T("the round for %s has not finished", queue.Processing[0])
	}
	if queue.Paused && queue.Rounds == 0 || in.unsynced() {
		return ""
	}
	if len(queue.Waiting) > 0 {
		return i18n.T("%s is waiting in the queue", queue.Waiting[0])
	}
	for _, retry := range queue.Retries {
		if !retry.Stuck {
			return i18n.T("%s is being retried after: %s", retry.Key, retry.Error)
		}
	}
	return ""
}

// unsynced reports whether the worker is still waiting for some informer's first list.
func (in *Dumps) unsynced() bool {
	return slices.ContainsFunc(in.dump.Informers, func(informer wire.Informer) bool { return !informer.Synced })
}

// caughtUp reports whether an informer has handled every change of the server's
// that the gate does not hold, and the gate has received all the others.
func (in *Dumps) caughtUp(informer wire.Informer) bool {
	progress, relay := informer.Progress, in.gate.Watch(informer.Resource)
	newest := in.server.LastChange(informer.Resource)
	switch {
	case progress.Pending > 0 || relay.Sending:
		return false
	case progress.Listing:
		return relay.HoldsList && relay.Arrived >= newest
	case relay.Behind > 0:
		return informer.Synced && relay.Arrived >= newest && progress.Received >= relay.Passed
	}
	return informer.Synced && progress.Received >= newest
}

// Fill writes the loop's share of the state.
func (in *Dumps) Fill(s *state.State) {
	s.Lookups = in.lookups
	if in.dump == nil {
		return
	}
	queue := in.dump.Queue
	s.Queue = state.Queue{
		Started: true, Paused: queue.Paused, Rounds: queue.Done,
		Depth: len(queue.Waiting), Waiting: sample(queue.Waiting), Processing: queue.Processing,
	}
	for _, retry := range sample(queue.Retries) {
		s.Queue.Retries = append(s.Queue.Retries, state.Retry{Key: retry.Key, Failures: retry.Failures, Error: retry.Error})
	}
	s.Informers = map[string]state.Informer{}
	for _, informer := range in.dump.Informers {
		s.Informers[informer.Resource] = in.describe(informer)
	}
}

func sample[T any](all []T) []T { return all[:min(len(all), state.SampleSize)] }
