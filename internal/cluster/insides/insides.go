// Package insides sets the child's informers and workqueue beside the API
// server, and tells when they have nothing left to do.
package insides

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cplab/cplab/internal/cluster/apigate"
	"github.com/cplab/cplab/internal/cluster/mirror"
	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/state"
	"github.com/cplab/cplab/lab/wire"
)

// Insides holds the latest dump of the child's loop. The store's lock guards it.
type Insides struct {
	store  *state.Store
	server *mirror.Mirror
	gate   *apigate.Gate
	dump   *wire.LoopInsides // nil until the loop has started
}

// New adds the informers and the queue to store's state.
func New(store *state.Store, server *mirror.Mirror, gate *apigate.Gate) *Insides {
	in := &Insides{store: store, server: server, gate: gate}
	store.AddSource(in.fill)
	return in
}

// Apply takes in a dump, or nil for a loop that has been stopped.
func (in *Insides) Apply(dump *wire.LoopInsides) {
	in.store.Update(func() {
		if dump != nil && dump.Running && in.dump != nil {
			dump.Informers = in.dump.Informers
		}
		in.dump = dump
	})
}

// Unsettled says what the loop has yet to do, or returns "" if nothing. The
// caller holds the store's lock, and has applied a dump since its last command.
func (in *Insides) Unsettled() string {
	if in.dump == nil || in.gate.Looping() {
		return ""
	}
	if in.dump.Running {
		return i18n.T("the code is still running")
	}
	for _, informer := range in.dump.Informers {
		if !informer.Idle || mirror.Revision(informer.ResourceVersion) < in.server.LastChange(informer.Resource) {
			return i18n.T("the informer on %s has not caught up", informer.Resource)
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
	if queue.Paused && queue.Rounds == 0 {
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

func (in *Insides) fill(s *state.State) {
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

func (in *Insides) describe(informer wire.Informer) state.Informer {
	entries := map[string]state.Entry{}
	for key, object := range in.server.Objects(informer.Resource) {
		entries[key] = state.Entry{Status: state.EntryMissing, Server: state.Version{ResourceVersion: object.GetResourceVersion(), Labels: object.GetLabels()}}
	}
	items := map[string]wire.Item{}
	for _, item := range informer.Items {
		items[item.Key] = item
		entry, onServer := entries[item.Key]
		entry.Store = state.Version{ResourceVersion: item.ResourceVersion, Labels: item.Labels}
		switch {
		case item.Mutated:
			entry.Status = state.EntryMutated
		case !onServer:
			entry.Status = state.EntryDeleted
		case item.ResourceVersion != entry.Server.ResourceVersion:
			entry.Status = state.EntryStale
		default:
			entry.Status = state.EntryInSync
		}
		entries[item.Key] = entry
	}

	described := state.Informer{
		ResourceVersion: informer.ResourceVersion, Stored: len(informer.Items),
		Entries: map[string]state.Entry{}, Indices: map[string]state.Index{},
	}
	var wrong, right []string
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		if entries[key].Status == state.EntryInSync {
			right = append(right, key)
		} else {
			wrong = append(wrong, key)
		}
	}
	described.Wrong = len(wrong)
	for _, key := range sample(append(wrong, right...)) {
		described.Entries[key] = entries[key]
	}
	for name, buckets := range informer.Indices {
		described.Indices[name] = describeIndex(name, buckets, items)
	}
	return described
}

func describeIndex(name string, buckets map[string][]string, items map[string]wire.Item) state.Index {
	index := state.Index{Buckets: map[string][]string{}, Sizes: map[string]int{}}
	for _, value := range sample(slices.Sorted(maps.Keys(buckets))) {
		index.Buckets[value], index.Sizes[value] = sample(buckets[value]), len(buckets[value])
	}
	for value, keys := range buckets {
		for _, key := range keys {
			if item, stored := items[key]; !stored || !slices.Contains(item.Values[name], value) {
				index.Misfiled = append(index.Misfiled, state.Misfiled{Key: key, Value: value, Dangling: !stored})
			}
		}
	}
	slices.SortFunc(index.Misfiled, func(a, b state.Misfiled) int { return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Value, b.Value)) })
	index.Misfiled = sample(index.Misfiled)
	return index
}
