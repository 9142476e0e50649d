package xdshost

import (
	"context"
	"slices"
	"sync"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
)

// snapshots is the library's SnapshotCache, which cannot list its own keys.
type snapshots struct {
	cache.SnapshotCache
	set sync.Map // every key that has been set
}

// SetSnapshot implements cache.SnapshotCache.
func (s *snapshots) SetSnapshot(ctx context.Context, key string, snapshot cache.ResourceSnapshot) error {
	s.set.Store(key, true)
	return s.SnapshotCache.SetSnapshot(ctx, key, snapshot)
}

func (s *snapshots) keys() []string {
	var keys []string
	for key := range s.set.Range {
		keys = append(keys, key.(string))
	}
	slices.Sort(keys)
	return keys
}
