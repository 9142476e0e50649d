package exercise

import (
	"strings"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
)

func Mux(snapshots, endpoints cache.Cache) cache.Cache {
	return &cache.MuxCache{
		Classify:      func(request *cache.Request) string { return class(request.GetTypeUrl()) },
		ClassifyDelta: func(request *cache.DeltaRequest) string { return class(request.GetTypeUrl()) },
		Caches:        map[string]cache.Cache{"snapshots": snapshots, "endpoints": endpoints},
	}
}

func class(typeURL string) string {
	if typeURL == resource.EndpointType {
		return "endpoints"
	}
	if !strings.Contains(typeURL, "/envoy.") {
		return ""
	}
	return "snapshots"
}
