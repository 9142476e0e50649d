// Package informerhost runs an exercise beside a real shared informer on Pods,
// with a workqueue and one worker.
package informerhost

import (
	"context"
	"errors"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/internal/loop"
	"github.com/cplab/cplab/lab/kube"
	"github.com/cplab/cplab/lab/wire"
)

// Hooks are the parts that an exercise supplies. Each one is optional.
type Hooks struct {
	// Indexers are the informer's indices.
	Indexers cache.Indexers
	// Key is the KeyFunc of a second store, which is given every change that the
	// informer's own is. The screen then shows that second store.
	Key cache.KeyFunc
	// Handler is the informer's event handler. The default queues the key of each
	// Pod that is added, changed or deleted, if there is a Sync.
	Handler cache.ResourceEventHandler
	// Sync runs for each queued key. store is the informer's own. An error retries
	// the key with back-off.
	Sync func(ctx context.Context, client *kube.Client, store cache.Indexer, key string) error
	// Reader is what the lab command index read calls.
	Reader Reader
	// PodsOf finds the Pods of an owner in a store that has Indexers. The lab
	// command index measure sets it beside a scan and a lookup.
	PodsOf func(store cache.Indexer, owner types.UID) ([]*corev1.Pod, error)
}

// Reader is a named function that reads the store, and may first wait for it to sync.
type Reader = loop.Reader

// Program returns an informer and a worker that call hooks.
func Program(hooks Hooks) host.Program {
	return func(conn *host.Conn) {
		var running atomic.Pointer[loop.Loop]
		loop.Program(func(l *loop.Loop) (loop.Sync, error) {
			defer running.Store(l)
			return hooks.assemble(l)
		})(conn)
		host.Handle(conn, wire.IndexAdd, func(_ context.Context, index wire.LabelIndex) (wire.None, error) {
			l := running.Load()
			if l == nil {
				return wire.None{}, errors.New("the informer has not been started")
			}
			return wire.None{}, l.AddIndexers(cache.Indexers{index.Name: ByLabel(index.Label)})
		})
		host.Handle(conn, wire.IndexMeasure, func(_ context.Context, objects int) ([]wire.Measurement, error) {
			return hooks.measure(objects)
		})
	}
}

func (h Hooks) assemble(l *loop.Loop) (loop.Sync, error) {
	handler := h.Handler
	if handler == nil && h.Sync != nil {
		handler = l.EnqueueObject()
	} else if handler == nil {
		handler = cache.ResourceEventHandlerFuncs{}
	}
	store, err := loop.Watch(l, l.Watcher.Pods(metav1.NamespaceAll), loop.Informer{
		Resource: "pods",
		Example:  &corev1.Pod{},
		Indexers: signErrors(h.Indexers),
		Handler:  handler,
		Resyncs:  true,
		Key:      h.Key,
		Reader:   h.Reader,
	})
	return func(ctx context.Context, key string) error { return h.Sync(ctx, l.Client, store, key) }, err
}
