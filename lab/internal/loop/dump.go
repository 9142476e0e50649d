package loop

import (
	"encoding/json"
	"hash/fnv"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/wire"
)

// dump reads the informer's real store and indices. The caller holds the guard.
func (i *informer) dump() wire.Informer {
	store := i.shared.GetIndexer()
	dump := wire.Informer{
		Resource:        i.Resource,
		ResourceVersion: store.LastStoreSyncResourceVersion(),
		Idle:            i.shared.HasSynced(),
		Indices:         dumpIndices(store),
	}
	keys := store.ListKeys()
	slices.Sort(keys)

	i.mu.Lock()
	defer i.mu.Unlock()
	if i.handled < i.received || len(keys) != len(i.last) {
		dump.Idle = false
	}
	for _, key := range keys {
		stored, _, _ := store.GetByKey(key)
		object, ok := stored.(metav1.Object)
		if !ok {
			dump.Idle = false // deleted while this dump was being made
			continue
		}
		if last := i.last[key]; last == nil || last.GetResourceVersion() != object.GetResourceVersion() {
			dump.Idle = false
		}
		original, known := i.originals[object]
		dump.Items = append(dump.Items, wire.Item{
			Key:             key,
			ResourceVersion: object.GetResourceVersion(),
			Labels:          maps.Clone(object.GetLabels()),
			Mutated:         known && original != digest(object),
			Values:          indexValues(store.GetIndexers(), object),
		})
	}
	return dump
}

func dumpIndices(store cache.Indexer) map[string]map[string][]string {
	indices := map[string]map[string][]string{}
	for name := range store.GetIndexers() {
		indices[name] = map[string][]string{}
		for _, value := range store.ListIndexFuncValues(name) {
			indices[name][value], _ = store.IndexKeys(name, value) // fails only for an unknown name
		}
	}
	return indices
}

func indexValues(indexers cache.Indexers, object metav1.Object) map[string][]string {
	values := map[string][]string{}
	for name, indexFunc := range indexers {
		values[name], _ = indexFunc(object) // an error has already crashed the informer
	}
	return values
}

func digest(object metav1.Object) uint64 {
	hash := fnv.New64a()
	_ = json.NewEncoder(hash).Encode(object) // API objects always encode
	return hash.Sum64()
}
