package controller

import (
	"context"
	"errors"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"

	"github.com/cplab/cplab/lab/api"
)

// Run reconciles every GatewayInstance until ctx ends, and returns once its
// goroutines have. The lessons use controllerhost instead, which has the same
// parts with instruments attached.
func (c *Controller) Run(ctx context.Context, workers int) error {
	// The queue holds a key once, and never gives it to two workers at a time.
	queue := workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())
	var running sync.WaitGroup
	defer running.Wait()
	defer queue.ShutDown()

	instances := newInformer(c.GatewayInstances(metav1.NamespaceAll), &api.GatewayInstance{})
	deployments := newInformer(c.Deployments(metav1.NamespaceAll), &appsv1.Deployment{})
	err := errors.Join(
		onChange(instances, func(instance metav1.Object) { queue.Add(cache.MetaObjectToName(instance).String()) }),
		onChange(deployments, func(deployment metav1.Object) {
			if owner := metav1.GetControllerOf(deployment); owner != nil && owner.Kind == api.Kind.Kind {
				queue.Add(cache.NewObjectName(deployment.GetNamespace(), owner.Name).String())
			}
		}),
	)
	if err != nil {
		return err
	}
	running.Go(func() { instances.RunWithContext(ctx) })
	running.Go(func() { deployments.RunWithContext(ctx) })

	if cache.WaitForCacheSync(ctx.Done(), instances.HasSynced, deployments.HasSynced) {
		for range workers {
			running.Go(func() {
				for c.processNextKey(ctx, queue, instances.GetStore()) {
				}
			})
		}
	}
	<-ctx.Done()
	return nil
}

// processNextKey runs one round, and reports whether there may be more.
func (c *Controller) processNextKey(ctx context.Context, queue workqueue.TypedRateLimitingInterface[string], instances cache.Store) bool {
	key, shutDown := queue.Get()
	if shutDown {
		return false
	}
	defer queue.Done(key)

	// An instance that is gone needs nothing: its finalizer saw to that.
	obj, exists, err := instances.GetByKey(key)
	if exists {
		err = c.Reconcile(ctx, obj.(*api.GatewayInstance))
	}
	if err != nil && ctx.Err() == nil {
		utilruntime.HandleErrorWithContext(ctx, err, "The round failed, and will be retried", "key", key)
		queue.AddRateLimited(key)
		return true
	}
	queue.Forget(key) // the next failure starts from the shortest delay
	return true
}

type listerWatcher[List runtime.Object] interface {
	List(context.Context, metav1.ListOptions) (List, error)
	Watch(context.Context, metav1.ListOptions) (watch.Interface, error)
}

func newInformer[List runtime.Object](client listerWatcher[List], example runtime.Object) cache.SharedInformer {
	return cache.NewSharedInformer(&cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			return client.List(ctx, options)
		},
		WatchFuncWithContext: client.Watch,
	}, example, 0)
}

// onChange calls changed with each object that is added, updated or deleted.
func onChange(informer cache.SharedInformer, changed func(metav1.Object)) error {
	handle := func(obj any) {
		if tombstone, ok := obj.(cache.DeletedFinalStateUnknown); ok {
			obj = tombstone.Obj
		}
		if object, ok := obj.(metav1.Object); ok {
			changed(object)
		}
	}
	_, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    handle,
		UpdateFunc: func(_, obj any) { handle(obj) },
		DeleteFunc: handle,
	})
	return err
}
