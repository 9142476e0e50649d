package exercise

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"google.golang.org/protobuf/proto"

	"github.com/cplab/cplab/lab/xdshost"
)

// release is the latest snapshot under a key, and the one before it. Releases
// come one at a time here, so the one before is good.
type release struct {
	before, latest *cache.Snapshot
	// rejected holds the types that have been NACKed.
	rejected map[string]bool
}

var releases = map[string]release{}

// Publish puts resources in the cache under key, and gives version to the types
// that have changed. A check uses its own copy of this file.
func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources xdshost.Resources) error {
	next, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return err
	}
	held, _ := snapshots.GetSnapshot(key) // nil before the first
	before, _ := held.(*cache.Snapshot)
	for typeURL := range resources {
		if maps.EqualFunc(before.GetResources(typeURL), next.GetResources(typeURL), func(a, b types.Resource) bool { return proto.Equal(a, b) }) {
			next.Resources[cache.GetResponseType(typeURL)].Version = before.GetVersion(typeURL)
		}
	}
	releases[key] = release{before, next, map[string]bool{}}
	return snapshots.SetSnapshot(ctx, key, next)
}

// OnReply rolls a release back at its first NACK. Its error, which goes on the
// timeline, is the alert: one for each type that is rejected.
func OnReply(ctx context.Context, snapshots cache.SnapshotCache, reply xdshost.Reply) error {
	r := releases[reply.Key]
	if !reply.Rejected || r.before == nil || r.latest.GetVersion(reply.TypeURL) != reply.Version || r.rejected[reply.TypeURL] {
		return nil
	}
	r.rejected[reply.TypeURL] = true
	names := InDoubt(r.before.GetResources(reply.TypeURL), r.latest.GetResources(reply.TypeURL))
	slices.Sort(names)
	alert := fmt.Errorf("%s of %s rejected; in doubt: %v", path.Ext(reply.TypeURL)[1:], reply.Version, names)
	if len(r.rejected) > 1 {
		return alert
	}
	return errors.Join(alert, snapshots.SetSnapshot(ctx, reply.Key, Restore(r.before, r.latest, reply.Version+"-undone")))
}
