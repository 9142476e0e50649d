package loop

import (
	"encoding/json"
	"hash/maphash"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/wire"
)

// dump reads the informer's real store and indices. The caller holds the guard.
func (i *informer) dump() wire.Informer {
	// Progress comes first: if it says that nothing is due, the store has it all.
	dump := wire.Informer{Resource: i.Resource, Progress: i.progress.dump(), Synced: i.shared.HasSynced()}
	store := i.shared.GetIndexer()
	dump.ResourceVersion, dump.Indices = store.LastStoreSyncResourceVersion(), dumpIndices(store)
	keys := store.ListKeys()
	slices.Sort(keys)

	i.mu.Lock()
	defer i.mu.Unlock()
	i.noteEdits()
	dump.Moves, dump.Read = i.moves, i.reading.dump(dump.Synced)
	for _, key := range keys {
		stored, _, _ := store.GetByKey(key)
		if object, ok := stored.(metav1.Object); ok { // unless it was deleted just now
			dump.Items = append(dump.Items, i.dumpItem(key, object))
		}
	}
	return dump
}

func (i *informer) dumpItem(key string, object metav1.Object) wire.Item {
	original, known := i.originals[object]
	item := wire.Item{
		Key:             key,
		UID:             string(object.GetUID()),
		ResourceVersion: object.GetResourceVersion(),
		Labels:          maps.Clone(object.GetLabels()),
		Mutated:         known && original != digest(object),
		Values:          indexValues(i.shared.GetIndexer().GetIndexers(), object),
	}
	if i.own != nil {
		item.OwnKey, _ = i.Key(object) // an error is on the timeline, and leaves the object lost
		filed, _, _ := i.own.GetByKey(item.OwnKey)
		item.Lost = filed != object
	}
	return item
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
	if object == nil {
		return nil
	}
	values := map[string][]string{}
	for name, indexFunc := range indexers {
		values[name], _ = indexFunc(object) // an error crashes the informer
	}
	return values
}

var digestSeed = maphash.MakeSeed()

func digest(object metav1.Object) uint64 {
	var encoded []byte // API objects always encode
	if pod, ok := object.(*corev1.Pod); ok {
		// There may be thousands, and protobuf is many times faster than JSON.
		encoded, _ = pod.Marshal()
	} else {
		encoded, _ = json.Marshal(object)
	}
	return maphash.Bytes(digestSeed, encoded)
}
