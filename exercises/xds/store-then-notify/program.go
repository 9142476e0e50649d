// Package exercise publishes snapshots with a context that may end halfway.
package exercise

import (
	"context"
	"errors"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/xdshost"
)

// Program hands the exercise to the lab. A check uses its own copy of this file.
func Program() host.Program { return xdshost.Program(xdshost.Hooks{Publish: publish}) }

func publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	if version == "jammed" {
		snapshots = jammed{snapshots}
	}
	return Publish(ctx, snapshots, key, version, resources)
}

// jammed is a cache on which no retry succeeds.
type jammed struct{ cache.SnapshotCache }

// SetSnapshot implements cache.SnapshotCache.
func (jammed) SetSnapshot(context.Context, string, cache.ResourceSnapshot) error {
	return errors.New("the cache is jammed")
}
