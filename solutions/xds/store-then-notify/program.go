// Package exercise publishes snapshots with a context that may end halfway.
package exercise

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"time"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/xdshost"
)

// Program hands the exercise to the lab. A check uses its own copy of this file.
func Program() host.Program { return xdshost.Program(xdshost.Hooks{Publish: publish}) }

func publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	switch {
	case version == "jammed":
		snapshots = &jammed{SnapshotCache: snapshots}
	case version == "jammed-halfway":
		halfway := &jammed{SnapshotCache: snapshots}
		halfway.storeNext.Store(true)
		snapshots = halfway
	case strings.HasPrefix(version, "overdue-"):
		ctx = overdue{ctx, time.Now()}
	}
	return Publish(ctx, snapshots, key, version, resources)
}

// jammed is a cache on which no retry succeeds.
type jammed struct {
	cache.SnapshotCache
	storeNext atomic.Bool // the next call stores its snapshot before it fails
}

// SetSnapshot implements cache.SnapshotCache.
func (j *jammed) SetSnapshot(ctx context.Context, key string, snapshot cache.ResourceSnapshot) error {
	var err error
	if j.storeNext.Swap(false) {
		err = j.SnapshotCache.SetSnapshot(ctx, key, snapshot)
	}
	return errors.Join(errors.New("the cache is jammed"), err)
}

// overdue is a context whose deadline has passed, and which is about to end.
type overdue struct {
	context.Context
	deadline time.Time
}

// Deadline implements context.Context.
func (o overdue) Deadline() (time.Time, bool) { return o.deadline, true }
