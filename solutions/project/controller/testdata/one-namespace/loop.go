package main

import (
	"context"
	"log/slog"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

// keyQueue holds a key once however often it is added, and never gives it to two workers at a time.
type keyQueue = workqueue.TypedRateLimitingInterface[cache.ObjectName]

// run reconciles every instance until ctx ends, and returns once its goroutines have.
func run(ctx context.Context, r *reconciler, workers int) {
	var running sync.WaitGroup
	defer running.Wait()
	queue := workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[cache.ObjectName]())
	defer queue.ShutDown()

	enqueue := func(obj any) { queue.Add(cache.MetaObjectToName(obj.(*GatewayInstance))) }
	instances, informer := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: cache.NewListWatchFromClient(r.lab.RESTClient(), "gatewayinstances", metav1.NamespaceDefault, fields.Everything()),
		ObjectType:    &GatewayInstance{},
		// An instance that is gone needs no round, so there is no DeleteFunc.
		Handler: cache.ResourceEventHandlerFuncs{AddFunc: enqueue, UpdateFunc: func(_, obj any) { enqueue(obj) }},
	})
	running.Go(func() { informer.RunWithContext(ctx) })
	running.Go(func() { watchDeployments(ctx, r.apps.RESTClient(), queue) })

	// No round concludes anything from what a store lacks, so the workers need not wait for the sync.
	for range workers {
		running.Go(func() { work(ctx, r, queue, instances) })
	}
	<-ctx.Done()
}

// work does one round after another, until the queue is shut down.
func work(ctx context.Context, r *reconciler, queue keyQueue, instances cache.Store) {
	for key, shutDown := queue.Get(); !shutDown; key, shutDown = queue.Get() {
		var err error
		if stored, exists, _ := instances.GetByKey(key.String()); exists { // a store in memory has no errors
			err = r.reconcile(ctx, stored.(*GatewayInstance).DeepCopy())
		}
		if err != nil {
			slog.Warn("will retry", "key", key, "error", err)
			queue.AddRateLimited(key)
		} else {
			queue.Forget(key) // the next failure starts from the shortest delay
		}
		queue.Done(key)
	}
}
