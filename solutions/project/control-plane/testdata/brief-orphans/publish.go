package main

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"google.golang.org/protobuf/proto"
)

// keptReleases bounds how far back a group can be rolled.
const keptReleases = 20

// publisher is all that writes to the cache.
type publisher struct {
	snapshots cache.SnapshotCache
	// A version is these two numbers. The first is drawn at the start, since the second begins again.
	run, count uint32

	mu     sync.Mutex // guards count and groups
	groups map[string]*group
}

// group is what is kept of one key of the cache.
type group struct {
	name   string
	served *cache.Snapshot
	// wanted is what the file says, which is not what is served after a rollback.
	wanted content
	// releases is what has been served and not undone, oldest first.
	releases []content
	// previous is what was set last.
	previous content
}

func newPublisher(snapshots cache.SnapshotCache) *publisher {
	return &publisher{snapshots: snapshots, run: rand.Uint32(), groups: map[string]*group{}}
}

// publish gives each group its services. One that has left the file is served none.
func (p *publisher) publish(services map[string][]service) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for name := range services {
		p.group(name)
	}
	for name, g := range p.groups {
		// What was rolled back is not tried again because another group has changed.
		if next := build(services[name]); !maps.EqualFunc(next, g.wanted, same) {
			g.wanted = next
			g.releases = append(g.releases[max(0, len(g.releases)+1-keptReleases):], next)
			p.set(g, next)
		}
	}
}

// welcome has a group that the file has never named told that it has no services.
func (p *publisher) welcome(name string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.groups[name] == nil {
		p.set(p.group(name), build(nil))
	}
}

// group finds a group, or adds it.
func (p *publisher) group(name string) *group {
	if p.groups[name] == nil {
		p.groups[name] = &group{name: name, served: &cache.Snapshot{}}
	}
	return p.groups[name]
}

// rollBack returns a group to its latest release in which the rejected type was different.
func (p *publisher) rollBack(name string, typeURL resource.Type, version string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	g := p.group(name)
	if g.served.GetVersion(typeURL) != version {
		return // it has been replaced already
	}
	for i, earlier := range slices.Backward(g.releases) {
		if !same(earlier[typeURL], g.releases[len(g.releases)-1][typeURL]) {
			slog.Warn("rolling back", "group", name)
			g.releases = g.releases[:i+1]
			p.set(g, earlier)
			return
		}
	}
	slog.Error("nothing to roll back to", "group", name)
}

// set serves next. Each type that changes gets a version that has never been used, even for
// content that has: a client that rejected an update may be using part of it.
func (p *publisher) set(g *group, next content) {
	p.count++
	version := fmt.Sprintf("%d-%d", p.run, p.count)
	snapshot := &cache.Snapshot{Resources: g.served.Resources}
	for typeURL, resources := range next {
		served := g.served.GetResources(typeURL)
		if typeURL == resource.EndpointType {
			resources = withRemoved(resources, g.previous[typeURL])
		}
		if g.served.GetVersion(typeURL) == "" || !same(resources, served) {
			snapshot.Resources[cache.GetResponseType(typeURL)] = cache.NewResources(version, slices.Collect(maps.Values(resources)))
		}
	}
	g.served, g.previous = snapshot, next
	slog.Info("publishing", "group", g.name, "version", version)
	// The server gives each watch room for its one response, so this does not block.
	if err := p.snapshots.SetSnapshot(context.Background(), g.name, snapshot); err != nil {
		slog.Error("cannot publish", "group", g.name, "error", err)
	}
}

// withRemoved adds an empty assignment for each that has gone. An Envoy that is still warming its
// Cluster takes no other Clusters until it has one, and so cannot be told of the removal.
func withRemoved(endpoints, served named) named {
	all := named{}
	for name := range served {
		all.add(service{Name: name}.endpoints())
	}
	maps.Copy(all, endpoints)
	return all
}

func same(a, b named) bool {
	return maps.EqualFunc(a, b, func(a, b types.Resource) bool { return proto.Equal(a, b) })
}
