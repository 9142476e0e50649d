package exercise

import (
	"context"
	"fmt"
	"slices"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

// kept bounds how far back a key can be rolled.
const kept = 10

// candidates holds each key's snapshots that no client has rejected, oldest first.
// The last is the one in the cache.
var candidates = map[string][]*cache.Snapshot{}

// Publish puts resources in the cache under key. Calls of Publish and OnReply never overlap.
func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	history := append(candidates[key], snapshot)
	candidates[key] = history[max(0, len(history)-kept):]
	return snapshots.SetSnapshot(ctx, key, snapshot)
}

// OnReply is called for each ACK and NACK, before the cache answers it.
func OnReply(ctx context.Context, snapshots cache.SnapshotCache, reply xdshost.Reply) error {
	if !reply.Rejected {
		return nil
	}
	history := slices.DeleteFunc(candidates[reply.Key], func(snapshot *cache.Snapshot) bool {
		return snapshot.GetVersion(reply.TypeURL) == reply.Version
	})
	candidates[reply.Key] = history
	if len(history) == 0 {
		return fmt.Errorf("%s rejected %s, and there is nothing to go back to: %s", reply.Key, reply.Version, reply.Reason)
	}
	// After a late NACK this is the snapshot in the cache already, and wakes no watch.
	return snapshots.SetSnapshot(ctx, reply.Key, history[len(history)-1])
}
