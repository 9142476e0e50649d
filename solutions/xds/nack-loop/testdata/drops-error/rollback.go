package exercise

import (
	"context"
	"fmt"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

const kept = 10

type release struct {
	version   string
	resources xdshost.Resources
}

var candidates = map[string][]release{}

func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return nil
	}
	history := append(candidates[key], release{version, resources})
	candidates[key] = history[max(0, len(history)-kept):]
	return snapshots.SetSnapshot(ctx, key, snapshot)
}

func OnReply(ctx context.Context, snapshots cache.SnapshotCache, reply xdshost.Reply) error {
	history := candidates[reply.Key]
	last := len(history) - 1
	if !reply.Rejected || last < 0 || history[last].version != reply.Version {
		return nil // an ACK, or a NACK of what has already been replaced
	}
	if last == 0 {
		return fmt.Errorf("%s rejected %s, and there is nothing to go back to: %s", reply.Key, reply.Version, reply.Reason)
	}
	candidates[reply.Key] = history[:last-1]
	return Publish(ctx, snapshots, reply.Key, reply.Version+"-undone", history[last-1].resources)
}
