package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"log/slog"
	"maps"
	"reflect"
	"slices"
	"sync"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
)

const kept = 5

type byCluster struct{}

func (byCluster) ID(node *core.Node) string { return cmp.Or(node.GetCluster(), "default") }

type edition struct {
	version string
	items   []types.Resource
}

type group struct {
	wanted   catalog   // what the file says
	releases []catalog // the last is being served
	ever     catalog   // every service there has been, with no endpoints
	serving  map[string]edition
}

// A fleet decides what each group is served.
type fleet struct {
	cache  cache.SnapshotCache
	log    *slog.Logger
	mu     sync.Mutex
	groups map[string]*group
}

func newFleet(log *slog.Logger) *fleet {
	return &fleet{cache: cache.NewSnapshotCache(false, byCluster{}, nil), log: log, groups: map[string]*group{}}
}

// apply takes a good file.
func (f *fleet) apply(file map[string]catalog) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for name := range f.groups {
		f.release(name, file[name])
	}
	for name, services := range file {
		f.release(name, services)
	}
}

// greet sees that a group has a snapshot.
func (f *fleet) greet(name string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.groups[name] == nil {
		f.release(name, nil)
	}
}

func (f *fleet) release(name string, services catalog) {
	g := f.groups[name]
	if g == nil {
		g = &group{ever: catalog{}, serving: map[string]edition{}}
		f.groups[name] = g
	} else if reflect.DeepEqual(g.wanted, services) {
		return
	}
	g.wanted = services
	g.releases = append(g.releases, services)
	g.releases = g.releases[max(0, len(g.releases)-kept):]
	for n := range services {
		g.ever[n] = service{Name: n}
	}
	f.publish(name, g)
}

// reject undoes the release that has this version, if it is still served.
func (f *fleet) reject(name, kind, version string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	g := f.groups[name]
	if g.serving[kind].version != version {
		return
	}
	bad := g.releases[len(g.releases)-1].render(kind)
	for i, r := range slices.Backward(g.releases) {
		if !same(r.render(kind), bad) {
			g.releases = g.releases[:i+1]
			f.log.Warn("rolling back", "group", name)
			f.publish(name, g)
			return
		}
	}
}

// reissue gives a group's endpoints a new version, so that they follow its Clusters.
func (f *fleet) reissue(name string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	g := f.groups[name]
	delete(g.serving, resource.EndpointType)
	f.publish(name, g)
}

func (f *fleet) publish(name string, g *group) {
	snapshot := &cache.Snapshot{}
	for _, kind := range kinds {
		services := catalog{}
		if kind == resource.EndpointType {
			maps.Copy(services, g.ever)
		}
		maps.Copy(services, g.releases[len(g.releases)-1])
		items := services.render(kind)
		if old, ok := g.serving[kind]; !ok || !same(old.items, items) {
			g.serving[kind] = edition{rand.Text()[:10], items}
		}
		snapshot.Resources[cache.GetResponseType(kind)] = cache.NewResources(g.serving[kind].version, items)
	}
	if err := f.cache.SetSnapshot(context.Background(), name, snapshot); err != nil {
		f.log.Error("cannot publish", "group", name, "error", err)
	}
}
