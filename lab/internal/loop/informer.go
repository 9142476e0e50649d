package loop

import (
	"context"
	"maps"
	"sync"
	"time"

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

	// Resyncs makes a resync on request possible. Only a timer can start one, so
	// the informer resyncs every second, and Handler sees just those asked for.
	Resyncs bool
	// Key, if set, files every object a second time, in a store with this KeyFunc.
	// A shared informer's own cannot be replaced.
	Key cache.KeyFunc
	// Reader, if set, can be called on the store.
	Reader Reader
}

// informer is a shared informer, with what the lab notes down about it.
type informer struct {
	Informer
	loop     *Loop
	shared   cache.SharedIndexInformer
	own      cache.Store // nil without Key
	progress *progress

	mu        sync.Mutex
	last      map[string]metav1.Object // by key, the object last given to the handler
	originals map[metav1.Object]uint64 // each stored object's digest on arrival
	replaced  []original               // those that have left the store since the last dump
	moves     map[string]wire.Move     // by index, what the latest change did
	reading   *reading
}

// Watch adds a shared informer to the loop, and returns its Indexer.
func Watch[List runtime.Object](l *Loop, source Source[List], spec Informer) (cache.Indexer, error) {
	i := &informer{
		Informer: spec, loop: l, progress: newProgress(),
		last: map[string]metav1.Object{}, originals: map[metav1.Object]uint64{},
	}
	if spec.Key != nil {
		i.own = cache.NewStore(spec.Key)
	}
	var resyncPeriod time.Duration
	if spec.Resyncs {
		resyncPeriod = time.Second // the shortest that client-go allows
	}
	indexers := cache.Indexers{}
	maps.Copy(indexers, spec.Indexers)
	i.shared = cache.NewSharedIndexInformer(listWatch(i, source), spec.Example, resyncPeriod, indexers)

	if err := i.shared.SetTransform(i.remember); err != nil {
		return nil, err
	}
	if _, err := i.shared.AddEventHandler(i); err != nil {
		return nil, err
	}
	go func() {
		// An empty list calls no handler, so nothing else would announce it.
		<-i.shared.HasSyncedChecker().Done()
		l.conn.Changed()
	}()
	l.informers = append(l.informers, i)
	return lentIndexer{i.shared.GetIndexer(), i}, nil
}

// listWatch shows i's progress everything that source sends.
func listWatch[List runtime.Object](i *informer, source Source[List]) *cache.ListWatch {
	return &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			options.FieldSelector = wire.Scope
			page, err := source.List(ctx, options)
			if err != nil {
				return nil, err
			}
			defer i.loop.conn.Changed()
			return page, i.progress.receivePage(page, options.Continue == "")
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			options.FieldSelector = wire.Scope
			streamsList := options.SendInitialEvents != nil && *options.SendInitialEvents
			i.noteWatch(streamsList, options.ResourceVersion)
			events, err := source.Watch(ctx, options)
			if err != nil {
				return nil, err
			}
			i.progress.opened(streamsList)
			i.loop.conn.Changed()
			return watch.Filter(events, func(event watch.Event) (watch.Event, bool) {
				i.progress.receive(event)
				if event.Type == watch.Bookmark {
					i.loop.conn.Changed()
				}
				return event, true
			}), nil
		},
	}
}

func (i *informer) noteWatch(streamsList bool, resourceVersion string) {
	note := wire.Note{Source: "informer", Kind: "resume", Args: []string{i.Resource, resourceVersion}}
	if streamsList {
		note.Kind = "list"
		if i.shared.HasSynced() {
			note.Kind = "relist"
		}
		note.Args = []string{i.Resource}
	}
	i.loop.Note(note)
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
