package exercise

import (
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
)

func Mux(snapshots, endpoints cache.Cache) cache.Cache {
	return &cache.MuxCache{
		Classify:      func(request *cache.Request) string { return request.GetTypeUrl() },
		ClassifyDelta: func(*cache.DeltaRequest) string { return resource.ClusterType },
		Caches: map[string]cache.Cache{
			resource.ListenerType: snapshots,
			resource.RouteType:    snapshots,
			resource.ClusterType:  snapshots,
			resource.SecretType:   snapshots,
			resource.EndpointType: endpoints,
		},
	}
}
