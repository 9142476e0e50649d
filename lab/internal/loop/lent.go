package loop

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/wire"
)

// lentIndexer is an informer's store as an exercise gets it. It notes each write, which
// the next watch event would otherwise cover up.
type lentIndexer struct {
	cache.Indexer
	informer *informer
}

func (l lentIndexer) note(method string) {
	resource := l.informer.Resource
	l.informer.loop.Note(wire.Note{
		Source: "informer", Kind: wire.NoteStoreWrite, Subject: resource, Gist: method, Failed: true,
		Text: "store." + method + " " + resource,
	})
}

// Add implements cache.Indexer.
func (l lentIndexer) Add(obj any) error {
	l.note("Add")
	return l.Indexer.Add(obj)
}

// Update implements cache.Indexer.
func (l lentIndexer) Update(obj any) error {
	l.note("Update")
	return l.Indexer.Update(obj)
}

// Delete implements cache.Indexer.
func (l lentIndexer) Delete(obj any) error {
	l.note("Delete")
	return l.Indexer.Delete(obj)
}

// Replace implements cache.Indexer.
func (l lentIndexer) Replace(objects []any, resourceVersion string) error {
	l.note("Replace")
	return l.Indexer.Replace(objects, resourceVersion)
}

// original is an object that was in the store, and its digest on arrival.
type original struct {
	key    string
	object metav1.Object
	sum    uint64
}

// noteEdits notes the edits that a watch event has since covered up. The caller holds the
// guard, without which the exercise could be writing what this reads, and i.mu.
func (i *informer) noteEdits() {
	for _, was := range i.replaced {
		if digest(was.object) != was.sum {
			i.loop.Note(wire.Note{
				Source: "informer", Kind: wire.NoteStoreEdit, Subject: was.key, Gist: i.Resource, Failed: true,
				Text: "store[" + was.key + "] ≠ watch",
			})
		}
	}
	i.replaced = nil
}
