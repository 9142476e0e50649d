package gatewayhost

import (
	"context"
	"fmt"
	"maps"

	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"google.golang.org/protobuf/proto"

	"github.com/cplab/cplab/lab/wire"
)

// notedCache puts each change of the cache on the timeline. A note follows every
// one, since that is what makes the lab read the cache again before it judges.
type notedCache struct {
	cache.SnapshotCache
	note func(wire.Note)
}

// SetSnapshot implements cache.SnapshotCache.
func (c *notedCache) SetSnapshot(ctx context.Context, key string, snapshot cache.ResourceSnapshot) error {
	old, err := c.GetSnapshot(key)
	kind, version := "", ""
	for _, typeURL := range Types {
		if err != nil || old.GetVersion(typeURL) != snapshot.GetVersion(typeURL) {
			kind, version = wire.NoteSetting, snapshot.GetVersion(typeURL)
			break
		}
		if !maps.EqualFunc(old.GetResources(typeURL), snapshot.GetResources(typeURL), isCopy) {
			kind, version = wire.NoteChanged, snapshot.GetVersion(typeURL)
		}
	}
	note := wire.Note{Source: wire.SourceGateway, Kind: kind, Subject: key, Gist: version, Text: fmt.Sprintf("SetSnapshot %s %q", key, version)}
	if kind == wire.NoteSetting {
		c.note(note)
		note.Kind, note.Text = wire.NoteSet, ""
	}
	if kind != "" {
		defer c.note(note)
	}
	return c.SnapshotCache.SetSnapshot(ctx, key, snapshot)
}

// isCopy is false of a message and itself, which may have been edited in between.
func isCopy(a, b types.Resource) bool { return a != b && proto.Equal(a, b) }

// ClearSnapshot implements cache.SnapshotCache.
func (c *notedCache) ClearSnapshot(key string) {
	c.SnapshotCache.ClearSnapshot(key)
	c.note(wire.Note{Source: wire.SourceGateway, Kind: wire.NoteChanged, Subject: key, Text: "ClearSnapshot " + key})
}
