package exercise

import (
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
)

type mux struct {
	cache.Cache
	endpoints cache.Cache
}

func Mux(snapshots, endpoints cache.Cache) cache.Cache { return mux{snapshots, endpoints} }

func (m mux) pick(typeURL string) cache.Cache {
	if typeURL == resource.EndpointType {
		return m.endpoints
	}
	return m.Cache
}

func (m mux) CreateWatch(r *cache.Request, s cache.Subscription, out chan cache.Response) (func(), error) {
	return m.pick(r.GetTypeUrl()).CreateWatch(r, s, out)
}

func (m mux) CreateDeltaWatch(r *cache.DeltaRequest, s cache.Subscription, out chan cache.DeltaResponse) (func(), error) {
	return m.pick(r.GetTypeUrl()).CreateDeltaWatch(r, s, out)
}
