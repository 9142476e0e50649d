// Package exercise publishes snapshots with a context that may end halfway.
package exercise

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/xdshost"
)

// Program hands the exercise to the lab. A check uses its own copy of this file.
func Program() host.Program { return xdshost.Program(xdshost.Hooks{Publish: publish}) }

// Calls of publish never overlap, but an answer's own goroutines may outlive one.
var (
	labPublishes atomic.Int64
	labContexts  sync.Map // the publish that first used each context, by its Done channel
	labHalfway   atomic.Bool
)

func publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshots = hoursLater{snapshots, labPublishes.Add(1)}
	switch {
	case version == "jammed":
		snapshots = &jammed{SnapshotCache: snapshots}
	case version == "jammed-halfway" && !labHalfway.Swap(true):
		halfway := &jammed{SnapshotCache: snapshots}
		halfway.storeNext.Store(true)
		snapshots = halfway
	case strings.HasPrefix(version, "overdue-"):
		ctx = overdue{ctx, time.Now()}
	}
	return Publish(ctx, snapshots, key, version, resources)
}

// hoursLater is a cache on which the deadlines of earlier publishes have passed.
type hoursLater struct {
	cache.SnapshotCache
	publish int64
}

// SetSnapshot implements cache.SnapshotCache.
func (h hoursLater) SetSnapshot(ctx context.Context, key string, snapshot cache.ResourceSnapshot) error {
	if _, bounded := ctx.Deadline(); bounded {
		if first, _ := labContexts.LoadOrStore(ctx.Done(), h.publish); first != h.publish {
			return errors.New("this context was made for an earlier publish, and hours later it has expired")
		}
	}
	return h.SnapshotCache.SetSnapshot(ctx, key, snapshot)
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
