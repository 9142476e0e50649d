package exercise

import (
	"context"
	"errors"
	"fmt"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

type state struct {
	version      string
	latest, good xdshost.Resources
	acked        map[string]bool
}

var (
	states    = map[string]state{}
	rollbacks int
)

func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	states[key] = state{version, resources, states[key].good, map[string]bool{}}
	return snapshots.SetSnapshot(ctx, key, snapshot)
}

func OnReply(ctx context.Context, snapshots cache.SnapshotCache, reply xdshost.Reply) error {
	s := states[reply.Key]
	switch {
	case reply.Version != s.version:
	case reply.Rejected && s.good == nil:
		return errors.New("no good snapshot")
	case reply.Rejected:
		rollbacks++
		return Publish(ctx, snapshots, reply.Key, fmt.Sprint(reply.Version, "/", rollbacks), s.good)
	default:
		if s.acked[reply.TypeURL] = true; len(s.acked) == len(s.latest) {
			s.good = s.latest
			states[reply.Key] = s
		}
	}
	return nil
}
