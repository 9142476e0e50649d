package xdshost

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"

	"github.com/cplab/cplab/lab/wire"
)

func (p *controlPlane) dump(_ context.Context, known wire.Known) (dump wire.ControlPlaneDump, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	// A Delta watch fills in a snapshot's digests, so none may open meanwhile.
	p.tracker.turn.Lock()
	defer p.tracker.turn.Unlock()

	dump = p.tracker.dump()
	dump.Options, dump.Mutations, dump.WatchCounts = p.options, p.snapshots.edited(), map[string]int{}
	for _, key := range p.snapshots.GetStatusKeys() {
		info := p.snapshots.GetStatusInfo(key)
		dump.WatchCounts[key] = info.GetNumWatches() + info.GetNumDeltaWatches()
	}
	for _, key := range p.snapshots.keys() {
		held, err := p.snapshots.GetSnapshot(key)
		if err != nil {
			continue // cleared since it was set
		}
		snapshot, err := dumpSnapshot(key, held)
		if err != nil {
			return dump, err
		}
		if library, ok := held.(*cache.Snapshot); ok {
			snapshot.Inconsistent = errorText(library.Consistent())
		}
		if snapshot.Digest = digest(snapshot.Resources); snapshot.Digest == known[key] {
			snapshot.Resources = nil
		}
		dump.Snapshots = append(dump.Snapshots, snapshot)
	}
	if p.updates > 0 {
		dump.Linear.Versions = map[string]string{resource.EndpointType: strconv.Itoa(p.updates)}
		dump.Linear.Resources, err = marshal(resource.EndpointType, p.linear.GetResources(), nil)
	}
	return dump, err
}

// dumpSnapshot marshals the resources afresh every time: one that was edited in
// place announces it in no other way.
func dumpSnapshot(key string, held cache.ResourceSnapshot) (wire.Snapshot, error) {
	dump := wire.Snapshot{Key: key, Versions: map[string]string{}}
	for responseType := range types.UnknownType {
		typeURL, err := cache.GetResponseTypeURL(responseType)
		if err != nil {
			return dump, err
		}
		resources, err := marshal(typeURL, held.GetResources(typeURL), held.GetVersionMap(typeURL))
		if err != nil {
			return dump, err
		}
		if version := held.GetVersion(typeURL); version != "" || len(resources) > 0 {
			dump.Versions[typeURL] = version
		}
		dump.Resources = append(dump.Resources, resources...)
	}
	return dump, nil
}

func digest(resources []wire.Resource) string {
	hash := sha256.New()
	for _, r := range resources {
		fmt.Fprintln(hash, len(r.TypeURL), len(r.Name), len(r.DeltaVersion), len(r.Value), r.TypeURL, r.Name, r.DeltaVersion)
		hash.Write(r.Value)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

func marshal(typeURL string, resources map[string]types.Resource, deltaVersions map[string]string) ([]wire.Resource, error) {
	var marshalled []wire.Resource
	for _, name := range slices.Sorted(maps.Keys(resources)) {
		value, err := cache.MarshalResource(resources[name])
		if err != nil {
			return nil, fmt.Errorf("marshal %s: %w", name, err)
		}
		marshalled = append(marshalled, wire.Resource{TypeURL: typeURL, Name: name, Value: value, DeltaVersion: deltaVersions[name]})
	}
	return marshalled, nil
}
