package main

import (
	"context"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/cache"
)

const byApp = "app"

type churn struct {
	Created int `json:"created"`
	Deleted int `json:"deleted"`
}

// catalog knows the Pods that there are, and how many have come and gone.
type catalog struct {
	informer cache.SharedIndexInformer
	synced   func() bool

	mu     sync.Mutex
	counts map[string]churn
}

func newCatalog(client typedcorev1.PodsGetter) (*catalog, error) {
	all := client.Pods(metav1.NamespaceAll)
	source := &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, o metav1.ListOptions) (runtime.Object, error) {
			return all.List(ctx, o)
		},
		WatchFuncWithContext: func(ctx context.Context, o metav1.ListOptions) (watch.Interface, error) {
			return all.Watch(ctx, o)
		},
	}
	c := &catalog{counts: map[string]churn{}}
	c.informer = cache.NewSharedIndexInformer(source, &corev1.Pod{}, 0, cache.Indexers{byApp: indexByApp})
	registration, err := c.informer.AddEventHandler(c)
	if err != nil {
		return nil, err
	}
	c.synced = registration.HasSynced
	return c, nil
}

func podOf(obj any) *corev1.Pod {
	if tombstone, ok := obj.(cache.DeletedFinalStateUnknown); ok {
		obj = tombstone.Obj
	}
	return obj.(*corev1.Pod)
}

func appOf(obj any) string { return podOf(obj).Labels["app"] }

func indexByApp(obj any) ([]string, error) {
	if app := appOf(obj); app != "" {
		return []string{app}, nil
	}
	return nil, nil
}

func (c *catalog) OnAdd(obj any, first bool) {
	if !first {
		c.count(appOf(obj), 1, 0)
	}
}

func (c *catalog) OnUpdate(before, after any) {
	if podOf(before).UID != podOf(after).UID {
		c.OnDelete(before)
		c.OnAdd(after, false)
	}
}

func (c *catalog) OnDelete(obj any) { c.count(appOf(obj), 0, 1) }

func (c *catalog) count(app string, created, deleted int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	n := c.counts[app]
	c.counts[app] = churn{n.Created + created, n.Deleted + deleted}
}

func (c *catalog) churn(app string) churn {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.counts[app]
}
