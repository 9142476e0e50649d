package loop

import (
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
