package exercise

import (
	"context"
	"fmt"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

// kept bounds how far back a key can be rolled.
const kept = 10

// release is some content, and the version under which it was last published.
type release struct {
	version   string
	resources xdshost.Resources
}

// candidates holds each key's releases that have not been rolled back, oldest first.
// The last is the one in the cache.
var candidates = map[string][]release{}

// Publish puts resources in the cache under key. Calls of Publish and OnReply never overlap.
func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	history := append(candidates[key], release{version, resources})
	candidates[key] = history[max(0, len(history)-kept):]
	return snapshots.SetSnapshot(ctx, key, snapshot)
}

// OnReply is called for each ACK and NACK, before the cache answers it.
func OnReply(ctx context.Context, snapshots cache.SnapshotCache, reply xdshost.Reply) error {
	history := candidates[reply.Key]
	last := len(history) - 1
	if !reply.Rejected || last < 0 || history[last].version != reply.Version {
		return nil // an ACK, or a NACK of what has already been replaced
	}
	if last == 0 {
		return fmt.Errorf("%s rejected %s, and there is nothing to go back to: %s", reply.Key, reply.Version, reply.Reason)
	}
	// The client still claims the good version, though it has applied part of the
	// bad one. Only a new version is sure to be sent. If that is rejected too, the
	// next NACK goes one further back.
	candidates[reply.Key] = history[:last-1]
	return Publish(ctx, snapshots, reply.Key, reply.Version+"-undone", history[last-1].resources)
}
