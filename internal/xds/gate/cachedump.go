package gate

import (
	"cmp"
	"context"
	"maps"
	"runtime"
	"slices"
	"strconv"

	"k8s.io/client-go/util/workqueue"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/resource"
	"github.com/cplab/cplab/lab/wire"
)

const keptPublishes = 20

// cacheDump is the control plane's insides, as of its last dump.
type cacheDump struct {
	options        wire.XDSOptions
	snapshots      map[string]snapshot
	linear         snapshot
	watches, ended []wire.Watch
	watchCounts    map[string]int
	mutations      []state.Mutation
	progress       map[int64]wire.StreamProgress // with types by their short names
	publishes      []state.Publish
}

type snapshot struct {
	versions     map[string]string // by the type's short name
	resources    resource.Set
	deltaDigests map[resource.Ref]string
	inconsistent string
	digest       string // the dump's, of resources and deltaDigests
}

// source returns what answers one type on one stream, and whether anything does.
func (d *cacheDump) source(stream int64, typ string) (snapshot, bool) {
	progress := d.progress[stream]
	of, asked := progress.Types[typ]
	if of.Cache == wire.CacheLinear {
		return d.linear, true
	}
	held, published := d.snapshots[progress.Key]
	return held, published && (asked || progress.Key != "")
}

// readSnapshot decodes only the resources that differ from those in before.
func readSnapshot(dumped wire.Snapshot, before snapshot) snapshot {
	s := snapshot{versions: map[string]string{}, resources: resource.Set{}, deltaDigests: map[resource.Ref]string{}, inconsistent: dumped.Inconsistent, digest: dumped.Digest}
	for typeURL, version := range dumped.Versions {
		s.versions[typeName(typeURL)] = version
	}
	if s.digest != "" && s.digest == before.digest {
		s.resources, s.deltaDigests = before.resources, before.deltaDigests
		return s
	}
	decoded := make([]*resource.Resource, len(dumped.Resources))
	workqueue.ParallelizeUntil(context.Background(), runtime.GOMAXPROCS(0), len(decoded), func(i int) {
		r := dumped.Resources[i]
		decoded[i] = before.resources[typeName(r.TypeURL)][r.Name]
		if decoded[i] == nil || decoded[i].Digest != resource.Digest(r.Value) {
			decoded[i] = resource.Decode(r.TypeURL, r.Value)
			decoded[i].Name = r.Name
		}
	}, workqueue.WithChunkSize(256))
	for i, r := range dumped.Resources {
		s.resources.Add(decoded[i])
		if r.DeltaVersion != "" {
			s.deltaDigests[resource.Ref{Type: decoded[i].Type, Name: r.Name}] = digestOf(r.DeltaVersion)
		}
	}
	return s
}

// Refresh takes in a dump of the control plane, which it gets from ask.
func (g *Gate) Refresh(ask func(wire.Known) (wire.ControlPlaneDump, error)) error {
	var before cacheDump
	g.store.Locked(func() { before = g.dump })
	known := wire.Known{}
	for key, held := range before.snapshots {
		known[key] = held.digest
	}
	dump, err := ask(known)
	if err != nil {
		return err
	}
	now := cacheDump{
		options: dump.Options, snapshots: map[string]snapshot{}, linear: readSnapshot(dump.Linear, before.linear),
		watches: dump.Watches, ended: dump.EndedWatches, watchCounts: dump.WatchCounts, progress: map[int64]wire.StreamProgress{},
	}
	for _, dumped := range dump.Snapshots {
		now.snapshots[dumped.Key] = readSnapshot(dumped, before.snapshots[dumped.Key])
	}
	for _, m := range dump.Mutations {
		now.mutations = append(now.mutations, state.Mutation{Key: m.Key, Type: typeName(m.TypeURL), Name: m.Name, Version: m.Version})
	}
	for id, progress := range dump.Streams {
		types := map[string]wire.TypeProgress{}
		for typeURL, of := range progress.Types {
			// A watch that is opening has yet to reach its cache.
			of.Cache = cmp.Or(of.Cache, before.progress[id].Types[typeName(typeURL)].Cache)
			types[typeName(typeURL)] = of
		}
		now.progress[id] = wire.StreamProgress{Key: progress.Key, Types: types}
	}
	g.store.Update(func() {
		if g.upstream != nil {
			now.publishes = g.dump.publishes
			g.dump = now
		}
	})
	return nil
}

// Publishing marks the start of a change to one of the caches; key is that of a
// snapshot. Call finish with its result once the lab has settled.
func (g *Gate) Publishing(cache, key string) (finish func(result wire.PublishResult, backends map[string]string, findings []state.Finding) state.Publish) {
	p := state.Publish{Cache: cache, Key: key}
	summary, held := i18n.Say("publish under key %s", strconv.Quote(key)), func() snapshot { return g.dump.snapshots[key] }
	if cache == wire.CacheLinear {
		summary, held = i18n.Say("update the LinearCache"), func() snapshot { return g.dump.linear }
	}
	var before snapshot
	g.store.Record(func(emit state.Emit) {
		before, g.traffic = held(), map[string]state.Traffic{}
		p.Seq = emit(state.Event{Source: state.SourceCache, Kind: "publish", Subject: key, Message: summary}, nil)
	})
	return func(result wire.PublishResult, backends map[string]string, findings []state.Finding) state.Publish {
		describe := newDescriber(backends)
		p.Version, p.Error, p.Woken, p.Findings = result.Version, result.Error, result.Woken, findings
		for _, call := range result.Calls {
			p.Calls = append(p.Calls, state.SetCall(call))
		}
		g.store.Update(func() {
			after := held()
			p.Streams = len(g.streams)
			for _, s := range g.streams {
				if g.holds[s.name] == nil && len(s.warmingUp()) > 0 && len(p.Stalled) < state.SampleSize {
					p.Stalled = append(p.Stalled, s.name)
				}
			}
			p.Before, p.After, p.Changed, p.Sent = describe.types(before), describe.types(after), after.changesSince(before), maps.Clone(g.traffic)
			g.dump.publishes = append(g.dump.publishes[max(0, len(g.dump.publishes)+1-keptPublishes):], p)
		})
		return p
	}
}

func (s snapshot) changesSince(before snapshot) (changed int) {
	for _, typ := range state.TypeOrder {
		for name, r := range s.resources[typ] {
			if old := before.resources[typ][name]; old == nil || old.Digest != r.Digest {
				changed++
			}
		}
		for name := range before.resources[typ] {
			if s.resources[typ][name] == nil {
				changed++
			}
		}
	}
	return changed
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

// orphans lists the endpoints and routes that nothing refers to, where Consistent minds.
func (s snapshot) orphans() (orphans []state.ResourceName) {
	if s.inconsistent == "" {
		return nil
	}
	named := map[resource.Ref]bool{}
	for _, ofType := range s.resources {
		for _, r := range ofType {
			for _, ref := range r.Refs {
				named[ref] = true
			}
		}
	}
	for _, typ := range []string{resource.RDS, resource.EDS} {
		for _, name := range slices.Sorted(maps.Keys(s.resources[typ])) {
			if !named[resource.Ref{Type: typ, Name: name}] && len(orphans) < state.SampleSize {
				orphans = append(orphans, state.ResourceName{Type: typ, Name: name})
			}
		}
	}
	return orphans
}
