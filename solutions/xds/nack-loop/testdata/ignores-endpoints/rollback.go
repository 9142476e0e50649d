package exercise

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

type entry struct {
	version   string
	resources xdshost.Resources
}

var (
	stacks  = map[string][]entry{}
	serving = map[string]string{}
)

func set(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	serving[key] = version
	return snapshots.SetSnapshot(ctx, key, snapshot)
}

func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	err := set(ctx, snapshots, key, version, resources)
	if serving[key] == version {
		stacks[key] = append(stacks[key], entry{version, resources})
	}
	return err
}

func OnReply(ctx context.Context, snapshots cache.SnapshotCache, reply xdshost.Reply) error {
	if !reply.Rejected || !slices.Contains([]string{resource.ListenerType, resource.RouteType, resource.ClusterType}, reply.TypeURL) {
		return nil
	}
	stack := slices.DeleteFunc(stacks[reply.Key], func(e entry) bool { return e.version == reply.Version })
	stacks[reply.Key] = stack
	if serving[reply.Key] != reply.Version {
		return nil
	}
	if len(stack) == 0 {
		return errors.New("nothing to roll back to")
	}
	top := &stack[len(stack)-1]
	top.version = "undo-" + rand.Text()
	return set(ctx, snapshots, reply.Key, top.version, top.resources)
}
