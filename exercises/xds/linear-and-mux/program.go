// Package exercise puts two caches behind one xDS server.
package exercise

import (
	"context"
	"fmt"

	cachetypes "github.com/envoyproxy/go-control-plane/pkg/cache/types"
	cachev3 "github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	streamv3 "github.com/envoyproxy/go-control-plane/pkg/server/stream/v3"

	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/xdshost"
)

// Program hands the exercise to the lab. A check uses its own copy of this file.
func Program() host.Program { return xdshost.Program(xdshost.Hooks{Mux: Mux, Publish: labPublish}) }

func labPublish(ctx context.Context, snapshots cachev3.SnapshotCache, key, version string, resources xdshost.Resources) error {
	if version == "ask-every-type" {
		return askEveryType()
	}
	snapshot, err := cachev3.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	return snapshots.SetSnapshot(ctx, key, snapshot)
}

// askEveryType stands in for a client of every type, which the lab has not got.
func askEveryType() error {
	for kind := range cachetypes.UnknownType {
		if kind == cachetypes.Endpoint {
			continue
		}
		typeURL, _ := cachev3.GetResponseTypeURL(kind) // every type below UnknownType has one
		snapshots := &watchCounter{}
		mux := Mux(snapshots, &watchCounter{})
		// A request that fails has not reached the snapshots either.
		_, _ = mux.CreateWatch(&cachev3.Request{TypeUrl: typeURL}, streamv3.NewSotwSubscription(nil, true), make(chan cachev3.Response, 1))
		_, _ = mux.CreateDeltaWatch(&cachev3.DeltaRequest{TypeUrl: typeURL}, streamv3.NewDeltaSubscription(nil, nil, nil, true), make(chan cachev3.DeltaResponse, 1))
		if snapshots.watches != 2 {
			return fmt.Errorf("a request for %s did not reach the snapshots", typeURL)
		}
	}
	return nil
}

// watchCounter is a cache that counts its watches, and answers none.
type watchCounter struct {
	cachev3.Cache
	watches int
}

// CreateWatch implements cache.Cache.
func (c *watchCounter) CreateWatch(*cachev3.Request, cachev3.Subscription, chan cachev3.Response) (func(), error) {
	c.watches++
	return func() {}, nil
}

// CreateDeltaWatch implements cache.Cache.
func (c *watchCounter) CreateDeltaWatch(*cachev3.DeltaRequest, cachev3.Subscription, chan cachev3.DeltaResponse) (func(), error) {
	c.watches++
	return func() {}, nil
}
