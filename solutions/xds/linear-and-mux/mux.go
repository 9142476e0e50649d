package exercise

import (
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
)

// The keys of the MuxCache.
const (
	linearKey   = "linear"
	snapshotKey = "snapshot"
)

// Mux returns the cache that the server asks. snapshots is the SnapshotCache, and
// endpoints is a LinearCache of ClusterLoadAssignments.
func Mux(snapshots, endpoints cache.Cache) cache.Cache {
	return &cache.MuxCache{
		Classify:      func(request *cache.Request) string { return cacheFor(request.GetTypeUrl()) },
		ClassifyDelta: func(request *cache.DeltaRequest) string { return cacheFor(request.GetTypeUrl()) },
		Caches:        map[string]cache.Cache{linearKey: endpoints, snapshotKey: snapshots},
	}
}

// cacheFor has a default, since a type with no cache would end the client's stream.
func cacheFor(typeURL resource.Type) string {
	if typeURL == resource.EndpointType {
		return linearKey
	}
	return snapshotKey
}
