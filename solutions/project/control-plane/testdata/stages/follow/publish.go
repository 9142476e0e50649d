package main

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"google.golang.org/protobuf/proto"
)

// publisher is all that writes to the cache.
type publisher struct {
	snapshots cache.SnapshotCache
	// A version is these two numbers. The first is drawn at the start, since the second begins again.
	run, count uint32
	group      *group
}

// group is what is kept of one key of the cache.
type group struct {
	name   string
	served *cache.Snapshot
}

func newPublisher(snapshots cache.SnapshotCache) *publisher {
	return &publisher{snapshots: snapshots, run: rand.Uint32(), group: &group{name: defaultGroup, served: &cache.Snapshot{}}}
}

func (p *publisher) publish(services []service) { p.set(p.group, build(services)) }

// set serves next. Each type that changes gets a version that has never been used, even for
// content that has: a client that rejected an update may be using part of it.
func (p *publisher) set(g *group, next content) {
	p.count++
	version := fmt.Sprintf("%d-%d", p.run, p.count)
	snapshot := &cache.Snapshot{Resources: g.served.Resources}
	for typeURL, resources := range next {
		served := g.served.GetResources(typeURL)
		if g.served.GetVersion(typeURL) == "" || !same(resources, served) {
			snapshot.Resources[cache.GetResponseType(typeURL)] = cache.NewResources(version, slices.Collect(maps.Values(resources)))
		}
	}
	g.served = snapshot
	slog.Info("publishing", "group", g.name, "version", version)
	// The server gives each watch room for its one response, so this does not block.
	if err := p.snapshots.SetSnapshot(context.Background(), g.name, snapshot); err != nil {
		slog.Error("cannot publish", "group", g.name, "error", err)
	}
}

func same(a, b named) bool {
	return maps.EqualFunc(a, b, func(a, b types.Resource) bool { return proto.Equal(a, b) })
}
