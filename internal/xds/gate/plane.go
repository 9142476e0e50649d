package gate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/state"
	"github.com/cplab/cplab/internal/xds/resource"
	"github.com/cplab/cplab/lab/wire"
)

const keptPublishes = 20

// plane is the control plane's insides, as of its last dump.
type plane struct {
	snapshots map[string]snapshot
	watches   []wire.Watch
	parked    map[parkedKey]string // the version that each watch waits on
	progress  map[int64]wire.StreamProgress
	publishes []publish
}

type parkedKey struct {
	stream int64
	typ    string
}

type snapshot struct {
	versions     map[string]string // by the type's short name
	resources    resource.Set
	inconsistent string
}

type publish struct {
	state.Publish
	before, after snapshot
}

// Apply takes in a dump of the control plane.
func (g *Gate) Apply(dump wire.ControlPlaneDump) {
	snapshots := map[string]snapshot{}
	for _, dumped := range dump.Snapshots {
		s := snapshot{versions: map[string]string{}, resources: resource.Set{}, inconsistent: dumped.Inconsistent}
		for typeURL, version := range dumped.Versions {
			s.versions[resource.ShortName(typeURL)] = version
		}
		for _, r := range dumped.Resources {
			decoded := resource.Decode(r.TypeURL, r.Value)
			decoded.Name = r.Name
			s.resources.Add(decoded)
		}
		snapshots[dumped.Key] = s
	}
	parked := map[parkedKey]string{}
	for _, watch := range dump.Watches {
		parked[parkedKey{watch.Stream, resource.ShortName(watch.TypeURL)}] = watch.Version
	}
	g.store.Update(func() {
		if g.upstream != nil {
			g.plane.snapshots, g.plane.watches, g.plane.parked, g.plane.progress = snapshots, dump.Watches, parked, dump.Streams
		}
	})
}

// Publishing marks the start of a publish under key. Call finish with its result
// once a later dump has been applied.
func (g *Gate) Publishing(key string) (finish func(wire.PublishResult)) {
	p := publish{Publish: state.Publish{Key: key}}
	g.store.Record(func(emit state.Emit) {
		p.before = g.plane.snapshots[key]
		p.Seq = emit(state.Event{Source: state.SourceCache, Kind: "publish", Subject: key, Summary: fmt.Sprintf("publish under key %q", key)}, nil)
	})
	return func(result wire.PublishResult) {
		g.store.Update(func() {
			p.Version, p.Error, p.Woken, p.after = result.Version, result.Error, result.Woken, g.plane.snapshots[key]
			g.plane.publishes = append(g.plane.publishes[max(0, len(g.plane.publishes)+1-keptPublishes):], p)
		})
	}
}

// describer summarises resources, with endpoints named after the lab's backends.
type describer map[string]string // backend names by address

func (d describer) resources(resources map[string]*resource.Resource) map[string]state.Resource {
	described := map[string]state.Resource{}
	names := slices.Sorted(maps.Keys(resources))
	for _, name := range names[:min(len(names), state.SampleSize)] {
		r := resources[name]
		var targets []string
		for _, ref := range r.Refs {
			targets = append(targets, ref.Name)
		}
		for _, address := range r.Addresses() {
			if backend, ok := d[address]; ok {
				address = backend
			}
			targets = append(targets, address)
		}
		described[name] = state.Resource{Digest: r.Digest, Targets: targets}
	}
	return described
}

func (d describer) types(s snapshot) map[string]state.SnapshotType {
	types := map[string]state.SnapshotType{}
	for typ, version := range s.versions {
		var digests strings.Builder
		for _, name := range slices.Sorted(maps.Keys(s.resources[typ])) {
			digests.WriteString(s.resources[typ][name].Digest)
		}
		types[typ] = state.SnapshotType{
			Version: version, Count: len(s.resources[typ]),
			Resources: d.resources(s.resources[typ]), Digest: resource.Digest([]byte(digests.String())),
		}
	}
	return types
}

func (s snapshot) references() []state.Reference {
	var references []state.Reference
	for _, typ := range state.TypeOrder {
		for _, name := range slices.Sorted(maps.Keys(s.resources[typ])) {
			for _, ref := range s.resources[typ][name].Refs {
				present := s.resources[ref.Type][ref.Name] != nil
				if !present || len(references) < state.SampleSize {
					references = append(references, state.Reference{FromType: typ, From: name, Type: ref.Type, Name: ref.Name, Present: present})
				}
			}
		}
	}
	return references
}
