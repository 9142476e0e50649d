package exercise

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

var (
	history = map[string][]xdshost.Resources{}
	current = map[string]string{}
	undone  int
)

func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	history[key] = append(history[key], resources)
	current[key] = version
	return snapshots.SetSnapshot(ctx, key, snapshot)
}

func OnReply(ctx context.Context, snapshots cache.SnapshotCache, reply xdshost.Reply) error {
	if !reply.Rejected || !strings.HasPrefix(current[reply.Key], reply.Version) {
		return nil
	}
	past := history[reply.Key]
	if len(past) > 0 {
		past = past[:len(past)-1]
	}
	history[reply.Key] = past
	if len(past) == 0 {
		return errors.New("nothing to go back to")
	}
	undone++
	version := fmt.Sprint("undo-", undone)
	snapshot, err := cache.NewSnapshot(version, past[len(past)-1])
	if err != nil {
		return err
	}
	current[reply.Key] = version
	return snapshots.SetSnapshot(ctx, reply.Key, snapshot)
}
