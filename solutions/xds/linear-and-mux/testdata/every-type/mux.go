package exercise

import (
	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
)

func Mux(snapshots, endpoints cache.Cache) cache.Cache {
	caches := map[string]cache.Cache{}
	for responseType := range types.UnknownType {
		typeURL, _ := cache.GetResponseTypeURL(responseType)
		caches[typeURL] = snapshots
	}
	caches[resource.EndpointType] = endpoints
	return &cache.MuxCache{Classify: (*cache.Request).GetTypeUrl, ClassifyDelta: (*cache.DeltaRequest).GetTypeUrl, Caches: caches}
}
