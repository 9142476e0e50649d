package xdshost

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/wire"
)

func (p *controlPlane) dump(context.Context, wire.None) (wire.ControlPlaneDump, error) {
	p.mu.Lock()
	defer p.mu.Unlock()

	var dump wire.ControlPlaneDump
	dump.Watches, dump.Streams = p.tracker.dump()
	for _, key := range p.cache.keys() {
		held, err := p.cache.GetSnapshot(key)
		if err != nil {
			continue // cleared since it was set
		}
		snapshot, err := dumpSnapshot(key, held)
		if err != nil {
			return dump, err
		}
		dump.Snapshots = append(dump.Snapshots, snapshot)
	}
	return dump, nil
}

// dumpSnapshot marshals the resources afresh every time: one that was edited in
// place announces it in no other way.
func dumpSnapshot(key string, held cache.ResourceSnapshot) (wire.Snapshot, error) {
	dump := wire.Snapshot{Key: key, Versions: map[string]string{}}
	if snapshot, ok := held.(*cache.Snapshot); ok {
		if err := snapshot.Consistent(); err != nil {
			dump.Inconsistent = err.Error()
		}
	}
	for responseType := range types.UnknownType {
		typeURL, err := cache.GetResponseTypeURL(responseType)
		if err != nil {
			return dump, err
		}
		resources := held.GetResources(typeURL)
		if version := held.GetVersion(typeURL); version != "" || len(resources) > 0 {
			dump.Versions[typeURL] = version
		}
		for _, name := range slices.Sorted(maps.Keys(resources)) {
			value, err := cache.MarshalResource(resources[name])
			if err != nil {
				return dump, fmt.Errorf("marshal %s: %w", name, err)
			}
			dump.Resources = append(dump.Resources, wire.Resource{TypeURL: typeURL, Name: name, Value: value})
		}
	}
	return dump, nil
}
