package loop

import (
	"maps"
	"strconv"
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/wire"
)

// progress works out, from what the server sends, how many handler calls are
// due. An informer makes them some time later, and does not say when it has
// caught up.
type progress struct {
	mu       sync.Mutex
	watches  int
	received uint64
	due      int
	keys     sets.Set[string] // what the store will hold once nothing is due
	listed   sets.Set[string] // of the list that is arriving, or nil
	resync   sets.Set[string] // keys whose next resync the handler is to see
}

func newProgress() *progress {
	return &progress{keys: sets.New[string](), listed: sets.New[string]()}
}

func (p *progress) opened(streamsList bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.watches++
	if streamsList {
		p.listed = sets.New[string]()
	}
}

func (p *progress) receive(event watch.Event) {
	object, ok := event.Object.(metav1.Object)
	if !ok { // an error
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if event.Type == watch.Bookmark {
		if p.listed != nil && object.GetAnnotations()[metav1.InitialEventsAnnotationKey] == "true" {
			p.finishList(object.GetResourceVersion())
		}
		return
	}
	keys := p.listed
	if keys == nil {
		keys = p.keys
		p.due++
		p.received = max(p.received, revision(object.GetResourceVersion()))
	}
	if key := cache.MetaObjectToName(object).String(); event.Type == watch.Deleted {
		keys.Delete(key)
	} else {
		keys.Insert(key)
	}
}

// receivePage is for a server that does not stream lists.
func (p *progress) receivePage(page runtime.Object, first bool) error {
	list, err := meta.ListAccessor(page)
	if err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if first {
		p.listed = sets.New[string]()
	}
	err = meta.EachListItem(page, func(item runtime.Object) error {
		key, err := cache.MetaNamespaceKeyFunc(item)
		p.listed.Insert(key)
		return err
	})
	if err == nil && list.GetContinue() == "" {
		p.finishList(list.GetResourceVersion())
	}
	return err
}

// finishList expects a call for each listed object, and a tombstone for each that has gone.
func (p *progress) finishList(resourceVersion string) {
	p.due += p.keys.Union(p.listed).Len()
	p.keys, p.listed, p.received = p.listed, nil, max(p.received, revision(resourceVersion))
}

func (p *progress) expectResync() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.resync = maps.Clone(p.keys)
}

// takeResync reports whether a resync of key is expected. If so its call is now due.
func (p *progress) takeResync(key string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	expected := p.resync.Has(key)
	if expected {
		p.resync.Delete(key)
		p.due++
	}
	return expected
}

func (p *progress) handled(key string, deleted bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.due--
	if deleted {
		p.resync.Delete(key)
	}
}

func (p *progress) dump() wire.Progress {
	p.mu.Lock()
	defer p.mu.Unlock()
	return wire.Progress{Watches: p.watches, Listing: p.listed != nil, Received: p.received, Pending: p.due + p.resync.Len()}
}

// revision reads a resourceVersion as the number that it is on an etcd-backed server.
func revision(resourceVersion string) uint64 {
	number, _ := strconv.ParseUint(resourceVersion, 10, 64)
	return number
}
