package xdshost

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/wire"
)

// audited is how many of the latest snapshots are watched for edits.
const audited = 4

// keptCalls bounds the record where nothing takes it, as for a gateway with no client.
const keptCalls = 100

// snapshots is the library's SnapshotCache, with a record of what was done to it.
type snapshots struct {
	cache.SnapshotCache
	tracker *tracker

	mu        sync.Mutex
	set       map[string]bool // the library cannot list its keys
	calls     []wire.SetCall
	recent    []published
	mutations []wire.Mutation
}

// published is a snapshot, and what it held when it was set.
type published struct {
	snapshot cache.ResourceSnapshot
	original wire.Snapshot
}

// SetSnapshot implements cache.SnapshotCache.
func (s *snapshots) SetSnapshot(ctx context.Context, key string, snapshot cache.ResourceSnapshot) error {
	if err := s.tracker.plane.conn.SetFault(); err != nil {
		return err
	}
	original, err := dumpSnapshot(key, snapshot)
	if err != nil {
		return err
	}
	deadline, bounded := ctx.Deadline()
	call := wire.SetCall{Cancellable: ctx.Done() != nil, Bounded: bounded && time.Until(deadline) <= publishTimeout}
	s.tracker.collect(ctx, func() {
		err = s.SnapshotCache.SetSnapshot(ctx, key, snapshot)
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.set == nil {
			s.set = map[string]bool{}
		}
		s.set[key] = true
		s.recent = append(s.recent[max(0, len(s.recent)+1-keptCalls):], published{snapshot, original})
		call.Error = errorText(err)
		s.calls = append(s.calls[max(0, len(s.calls)+1-keptCalls):], call)
	})
	return err
}

// ClearSnapshot implements cache.SnapshotCache.
func (s *snapshots) ClearSnapshot(key string) {
	s.tracker.collect(context.Background(), func() {
		s.SnapshotCache.ClearSnapshot(key)
		s.tracker.orphaned(key)
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.set, key)
	})
}

func (s *snapshots) keys() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Sorted(maps.Keys(s.set))
}

// takeCalls returns the calls of SetSnapshot since it was last called.
func (s *snapshots) takeCalls() []wire.SetCall {
	s.mu.Lock()
	defer s.mu.Unlock()
	calls := s.calls
	s.calls, s.recent = nil, slices.Delete(s.recent, 0, max(0, len(s.recent)-audited))
	return calls
}

// audit looks for resources that have been edited since they were set.
func (s *snapshots) audit() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.recent {
		for typeURL, version := range p.original.Versions {
			resources := p.snapshot.GetResources(typeURL)
			for _, was := range p.original.Resources {
				if was.TypeURL != typeURL {
					continue
				}
				now, _ := cache.MarshalResource(resources[was.Name]) // what no longer marshals has changed
				mutation := wire.Mutation{Key: p.original.Key, TypeURL: typeURL, Name: was.Name, Version: version}
				if !bytes.Equal(now, was.Value) && !slices.Contains(s.mutations, mutation) {
					s.mutations = append(s.mutations, mutation)
				}
			}
		}
	}
}

func (s *snapshots) edited() []wire.Mutation {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.mutations)
}

func errorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
