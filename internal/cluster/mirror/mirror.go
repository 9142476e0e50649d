// Package mirror keeps the lab's own copy of the API server's objects. It watches
// the server directly, so no hold or failure at the gate can make it wrong.
package mirror

import (
	"context"
	"fmt"
	"strconv"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/wire"
)

// CRDs is the resource of CustomResourceDefinitions.
var CRDs = schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"}

var builtIn = []schema.GroupVersionResource{
	CRDs,
	{Version: "v1", Resource: "pods"},
	{Version: "v1", Resource: "services"},
	{Version: "v1", Resource: "configmaps"},
	{Version: "v1", Resource: "secrets"},
	{Version: "v1", Resource: "resourcequotas"},
	{Group: "apps", Version: "v1", Resource: "deployments"},
}

// Mirror follows the built-in kinds that the course uses, and every custom one.
// The store's lock guards its fields.
type Mirror struct {
	store    *state.Store
	client   dynamic.Interface
	ctx      context.Context
	stop     context.CancelFunc
	watchers sync.WaitGroup

	collections map[string]*collection // by plural name
	specs       map[types.UID][]spec   // each GatewayInstance's latest generations
	waiters     []string
}

// collection is the objects of one resource. It is its reflector's store.
type collection struct {
	mirror   *Mirror
	resource schema.GroupVersionResource
	stop     context.CancelFunc
	synced   bool
	objects  map[string]*object // by namespace/name
	seen     uint64             // the newest resourceVersion, a list's included
	changed  uint64             // the newest that belongs to a change of an object
}

// Start returns once the mirror has caught up with the server.
func Start(ctx context.Context, store *state.Store, config *rest.Config) (*Mirror, error) {
	client, err := dynamic.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	m := &Mirror{store: store, client: client, collections: map[string]*collection{}, specs: map[types.UID][]spec{}}
	m.ctx, m.stop = context.WithCancel(context.Background())
	store.Locked(func() {
		for _, resource := range builtIn {
			m.follow(resource, resource != CRDs)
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

func (m *Mirror) follow(resource schema.GroupVersionResource, namespaced bool) {
	if m.ctx.Err() != nil {
		return
	}
	ctx, stop := context.WithCancel(m.ctx)
	c := &collection{mirror: m, resource: resource, stop: stop, objects: map[string]*object{}}
	m.collections[resource.Resource] = c

	scoped := func(options metav1.ListOptions) metav1.ListOptions {
		if namespaced {
			options.FieldSelector = wire.Scope
		}
		return options
	}
	reflector := cache.NewReflector(&cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			return m.client.Resource(resource).List(ctx, scoped(options))
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			return m.client.Resource(resource).Watch(ctx, scoped(options))
		},
	}, &unstructured.Unstructured{}, c, 0)
	m.watchers.Go(func() { reflector.RunWithContext(ctx) })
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
		c.synced, c.seen = true, max(c.seen, Revision(resourceVersion))
	})
	return nil
}

func (*collection) Resync() error { return nil }

func (c *collection) advance(resourceVersion string) {
	c.changed = max(c.changed, Revision(resourceVersion))
	c.seen = max(c.seen, c.changed)
}

func (c *collection) put(o *object) {
	c.objects[o.key] = o
	c.advance(o.GetResourceVersion())
	switch c.resource.Resource {
	case CRDs.Resource:
		c.mirror.followCustom(o)
	case instancesResource:
		c.mirror.rememberSpec(o)
	}
}

func (c *collection) remove(key string) {
	o := c.objects[key]
	if o == nil {
		return
	}
	delete(c.objects, key)
	delete(c.mirror.specs, o.GetUID())
	if c.resource == CRDs {
		c.mirror.unfollowCustom(o)
	}
}

// Revision reads a resourceVersion as the number that it is on an etcd-backed server.
func Revision(resourceVersion string) uint64 {
	number, _ := strconv.ParseUint(resourceVersion, 10, 64)
	return number
}
