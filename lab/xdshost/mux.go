package xdshost

import (
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"

	"github.com/cplab/cplab/lab/wire"
)

func (p *controlPlane) chooseCache(name string) cache.Cache {
	snapshots := labelled{p.snapshots, wire.CacheSnapshot, p.tracker}
	endpoints := labelled{p.linear, wire.CacheLinear, p.tracker}
	switch {
	case name == wire.CacheMux:
		return &cache.MuxCache{
			Classify:      func(request *cache.Request) string { return cacheFor(request.GetTypeUrl()) },
			ClassifyDelta: func(request *cache.DeltaRequest) string { return cacheFor(request.GetTypeUrl()) },
			Caches:        map[string]cache.Cache{wire.CacheSnapshot: snapshots, wire.CacheLinear: endpoints},
		}
	case name == "" && p.hooks.Mux != nil:
		return p.hooks.Mux(snapshots, endpoints)
	}
	return snapshots
}

func cacheFor(typeURL string) string {
	if typeURL == resource.EndpointType {
		return wire.CacheLinear
	}
	return wire.CacheSnapshot
}

// labelled tells the tracker which cache a watch has reached, whatever mux is in between.
type labelled struct {
	cache.Cache
	name    string
	tracker *tracker
}

// CreateWatch implements cache.Cache.
func (l labelled) CreateWatch(request *cache.Request, subscription cache.Subscription, out chan cache.Response) (func(), error) {
	l.tracker.reached(request, l.name)
	return l.Cache.CreateWatch(request, subscription, out)
}

// CreateDeltaWatch implements cache.Cache.
func (l labelled) CreateDeltaWatch(request *cache.DeltaRequest, subscription cache.Subscription, out chan cache.DeltaResponse) (func(), error) {
	l.tracker.reached(request, l.name)
	return l.Cache.CreateDeltaWatch(request, subscription, out)
}
