package loop

import (
	"context"
	"fmt"
	"strconv"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/wire"
)

// Source is the part of a typed client that an informer needs.
type Source[List runtime.Object] interface {
	List(context.Context, metav1.ListOptions) (List, error)
	Watch(context.Context, metav1.ListOptions) (watch.Interface, error)
}

// Informer describes a shared informer.
type Informer struct {
	Resource string
	Example  runtime.Object
	Indexers cache.Indexers
	Handler  cache.ResourceEventHandler
}

// informer wraps a shared informer's handler. The informer calls handlers some
// time after it updates the store, and does not say when they have caught up.
type informer struct {
	Informer
	loop   *Loop
	shared cache.SharedIndexInformer

	mu        sync.Mutex
	received  uint64                   // the newest resourceVersion on the watch
	handled   uint64                   // the newest that the handler has returned from
	last      map[string]metav1.Object // by key, the object last given to the handler
	originals map[metav1.Object]uint64 // each stored object's digest on arrival
}

// Watch adds a shared informer to the loop, and returns its Indexer.
func Watch[List runtime.Object](l *Loop, source Source[List], spec Informer) (cache.Indexer, error) {
	i := &informer{Informer: spec, loop: l, last: map[string]metav1.Object{}, originals: map[metav1.Object]uint64{}}
	if spec.Indexers == nil {
		spec.Indexers = cache.Indexers{}
	}
	i.shared = cache.NewSharedIndexInformer(&cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			options.FieldSelector = wire.Scope
			return source.List(ctx, options)
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			options.FieldSelector = wire.Scope
			events, err := source.Watch(ctx, options)
			if err != nil {
				return nil, err
			}
			return watch.Filter(events, i.receive), nil
		},
	}, spec.Example, 0, spec.Indexers)

	if err := i.shared.SetTransform(i.remember); err != nil {
		return nil, err
	}
	registration, err := i.shared.AddEventHandler(i)
	if err != nil {
		return nil, err
	}
	go func() {
		// An empty list calls no handler, so nothing else would announce it.
		<-registration.HasSyncedChecker().Done()
		<-i.shared.HasSyncedChecker().Done()
		l.conn.Changed()
	}()
	l.informers = append(l.informers, i)
	return i.shared.GetIndexer(), nil
}

func (i *informer) receive(event watch.Event) (watch.Event, bool) {
	if object, ok := event.Object.(metav1.Object); ok && event.Type != watch.Bookmark {
		i.mu.Lock()
		i.received = max(i.received, revision(object))
		i.mu.Unlock()
	}
	return event, true
}

// remember sees each object before any other code can reach it.
func (i *informer) remember(obj any) (any, error) {
	if object, ok := obj.(metav1.Object); ok {
		sum := digest(object)
		i.mu.Lock()
		i.originals[object] = sum
		i.mu.Unlock()
	}
	return obj, nil
}

func (i *informer) OnAdd(obj any, initial bool) {
	i.handle("OnAdd", obj, func() { i.Handler.OnAdd(obj, initial) })
}

func (i *informer) OnUpdate(old, obj any) {
	i.handle("OnUpdate", obj, func() { i.Handler.OnUpdate(old, obj) })
}

func (i *informer) OnDelete(obj any) {
	i.handle("OnDelete", obj, func() { i.Handler.OnDelete(obj) })
}

func (i *informer) handle(method string, obj any, handler func()) {
	key, _ := cache.DeletionHandlingMetaNamespaceKeyFunc(obj)
	i.loop.conn.Note(wire.Note{Source: "informer", Kind: method, Subject: key, Text: fmt.Sprintf("%s %s %s", method, i.Resource, key)})
	i.loop.guard.run(func() {
		object, _ := obj.(metav1.Object) // nil for a tombstone
		handler()

		i.mu.Lock()
		defer i.mu.Unlock()
		if previous := i.last[key]; previous != object {
			delete(i.originals, previous)
		}
		if object != nil {
			i.handled = max(i.handled, revision(object))
		}
		if method == "OnDelete" {
			delete(i.originals, object)
			delete(i.last, key)
		} else {
			i.last[key] = object
		}
	})
}

// revision reads a resourceVersion as the number that it is on an etcd-backed server.
func revision(object metav1.Object) uint64 {
	number, _ := strconv.ParseUint(object.GetResourceVersion(), 10, 64)
	return number
}
