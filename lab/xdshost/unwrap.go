package xdshost

import "github.com/envoyproxy/go-control-plane/pkg/cache/v3"

// SnapshotCacheOf returns the SnapshotCache behind the first argument of
// Hooks.Mux, for a host that publishes without being asked to.
func SnapshotCacheOf(snapshots cache.Cache) cache.SnapshotCache {
	return snapshots.(labelled).Cache.(cache.SnapshotCache)
}
