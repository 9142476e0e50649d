package exercise

import (
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
)

const (
	linearKey   = "linear"
	snapshotKey = "snapshot"
)

func Mux(snapshots, endpoints cache.Cache) cache.Cache {
	return &cache.MuxCache{
		Classify: func(request *cache.Request) string { return cacheFor(request.GetTypeUrl()) },
		Caches:   map[string]cache.Cache{linearKey: endpoints, snapshotKey: snapshots},
	}
}

func cacheFor(typeURL resource.Type) string {
	if typeURL == resource.EndpointType {
		return linearKey
	}
	return snapshotKey
}
