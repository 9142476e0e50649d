// Package mirror keeps the lab's own copy of the API server's objects. It watches
// the server directly, so no hold or failure at the gate can make it wrong.
package mirror

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/wire"
)

// CRDs is the resource of CustomResourceDefinitions.
var CRDs = schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"}

// always is the built-in kinds that are followed from the start.
var always = []string{CRDs.GroupResource().String(), "pods", "services", "configmaps", "secrets", "resourcequotas", "deployments.apps"}

// Mirror follows every custom kind, the commonest built-in ones, and any other once it is
// written or asked about. The store's lock guards its fields. A kind is known by its
// resource and group, as in the state's Kinds.
type Mirror struct {
	store    *state.Store
	client   dynamic.Interface
	ctx      context.Context
	stop     context.CancelFunc
	watchers sync.WaitGroup

	kinds       map[string]state.Kind
	catalogue   map[string]state.Kind // kinds as a state shows them; nil if that has changed
	collections map[string]*collection
	followed    int // how many collections there have been
	observers   map[string][]Observer
}

// Observer is shown each version of an object, and its last one again when it is gone.
type Observer func(object *unstructured.Unstructured, gone bool)

// collection is the objects of one resource. It is its reflector's store.
type collection struct {
	mirror  *Mirror
	id      string
	number  int // in the order of following
	stop    context.CancelFunc
	synced  bool
	failure string             // why the last list failed, if it did
	objects map[string]*object // by namespace/name
	frozen  *frozen            // a copy of objects; nil if they have changed
	seen    uint64             // the newest resourceVersion, a list's included
	changed uint64             // the newest that belongs to a change of an object
}

// Start returns once the mirror has caught up with the server.
func Start(ctx context.Context, store *state.Store, config *rest.Config) (*Mirror, error) {
	client, err := dynamic.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	kinds, err := discover(config)
	if err != nil {
		return nil, fmt.Errorf("discover the cluster's kinds: %w", err)
	}
	m := &Mirror{store: store, client: client, kinds: kinds, collections: map[string]*collection{}, observers: map[string][]Observer{}}
	m.ctx, m.stop = context.WithCancel(context.Background())
	store.Locked(func() {
		m.Observe(CRDs.GroupResource().String(), m.define)
		for _, id := range always {
			m.follow(id)
		}
	})
	if err := store.Await(ctx, func() bool { return m.Unsettled() == "" }); err != nil {
		m.Close()
		return nil, fmt.Errorf("watch the cluster: %w", err)
	}
	return m, nil
}

// Close ends the watches.
func (m *Mirror) Close() {
	m.store.Locked(m.stop)
	m.watchers.Wait()
}

// follow starts watching a kind, if it is served and not yet watched.
func (m *Mirror) follow(id string) {
	kind := m.kinds[id]
	if m.ctx.Err() != nil || !kind.Served || m.collections[id] != nil {
		return
	}
	ctx, stop := context.WithCancel(m.ctx)
	m.followed++
	c := &collection{mirror: m, id: id, number: m.followed, stop: stop, objects: map[string]*object{}}
	m.collections[id], m.catalogue = c, nil

	client := m.client.Resource(schema.GroupVersionResource{Group: kind.Group, Version: kind.Versions[0], Resource: kind.Resource})
	scoped := func(options metav1.ListOptions) metav1.ListOptions {
		if kind.Namespaced {
			options.FieldSelector = wire.Scope
		}
		return options
	}
	source := &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			list, err := client.List(ctx, scoped(options))
			// A kind that is not found is about to be served, or to be dropped.
			if _, refused := errors.AsType[*apierrors.StatusError](err); refused && !apierrors.IsNotFound(err) && !apierrors.IsResourceExpired(err) {
				m.store.Update(func() { c.failure, m.catalogue = state.Clip(err.Error()), nil })
			}
			return list, err
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			return client.Watch(ctx, scoped(options))
		},
	}
	reflector := cache.NewReflector(cache.ToListWatcherWithWatchListSemantics(source, plainList{kind}), &unstructured.Unstructured{}, c, 0)
	m.watchers.Go(func() { reflector.RunWithContext(ctx) })
}

// plainList has a kind that may need converting read by a plain list, whose failure has a message.
type plainList struct{ state.Kind }

func (l plainList) IsWatchListSemanticsUnSupported() bool {
	return l.Custom && l.Versions[0] != l.Storage
}

func (m *Mirror) unfollow(id string) {
	if c := m.collections[id]; c != nil {
		c.stop()
		delete(m.collections, id)
		m.catalogue = nil
	}
}

// Add implements cache.ReflectorStore, as do Update, Delete, Replace and Resync.
func (c *collection) Add(obj any) error { return c.Update(obj) }

func (c *collection) Update(obj any) error {
	o := newObject(obj.(*unstructured.Unstructured))
	c.mirror.store.Update(func() { c.put(o) })
	return nil
}

func (c *collection) Delete(obj any) error {
	gone := obj.(*unstructured.Unstructured)
	c.mirror.store.Update(func() {
		c.advance(gone.GetResourceVersion())
		c.remove(cache.MetaObjectToName(gone).String())
	})
	return nil
}

func (c *collection) Replace(list []any, resourceVersion string) error {
	listed := map[string]*object{}
	for _, obj := range list {
		o := newObject(obj.(*unstructured.Unstructured))
		listed[o.key] = o
	}
	c.mirror.store.Update(func() {
		for key := range c.objects {
			if listed[key] == nil {
				c.remove(key)
			}
		}
		for _, o := range listed {
			c.put(o)
		}
		c.synced, c.seen, c.frozen = true, max(c.seen, Revision(resourceVersion)), nil
		c.failure, c.mirror.catalogue = "", nil
	})
	return nil
}

func (*collection) Resync() error { return nil }

func (c *collection) advance(resourceVersion string) {
	c.changed = max(c.changed, Revision(resourceVersion))
	c.seen = max(c.seen, c.changed)
}

func (c *collection) put(o *object) {
	c.objects[o.key], c.frozen = o, nil
	c.advance(o.GetResourceVersion())
	c.notify(o, false)
}

func (c *collection) remove(key string) {
	if o := c.objects[key]; o != nil {
		delete(c.objects, key)
		c.frozen = nil
		c.notify(o, true)
	}
}

func (c *collection) notify(o *object, gone bool) {
	if c.mirror.collections[c.id] != c { // it has been replaced, and its reflector is stopping
		return
	}
	for _, observe := range c.mirror.observers[c.id] {
		observe(o.Unstructured, gone)
	}
}

// Revision reads a resourceVersion as the number that it is on an etcd-backed server.
func Revision(resourceVersion string) uint64 {
	number, _ := strconv.ParseUint(resourceVersion, 10, 64)
	return number
}
