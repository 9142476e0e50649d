// Gateway-controller, written from the lesson's text alone. It has two workers, reads
// Deployments from a store, and writes them and its finalizer with patches.
package main

import (
	"context"
	"flag"
	"log/slog"
	"os"
	"os/signal"
	"sync"
	"syscall"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	appsclient "k8s.io/client-go/kubernetes/typed/apps/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/util/workqueue"
)

const workers = 2

type operator struct {
	lab         *LabClient
	apps        appsclient.AppsV1Interface
	registry    registry
	instances   cache.SharedInformer
	deployments cache.SharedInformer
	queue       workqueue.TypedRateLimitingInterface[cache.ObjectName]
}

func main() {
	kubeconfig := flag.String("kubeconfig", os.Getenv("KUBECONFIG"), "the cluster's kubeconfig file")
	flag.Parse()
	if err := run(*kubeconfig); err != nil {
		slog.Error("cannot run", "err", err)
		os.Exit(1)
	}
}

func run(kubeconfig string) error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	defer stop()
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return err
	}
	config.QPS, config.Burst = 100, 200
	apps, err := appsclient.NewForConfig(config)
	if err != nil {
		return err
	}
	lab := NewLabClientOrDie(config)
	o := &operator{
		lab: lab, apps: apps, registry: registry(os.Getenv("CPLAB_REGISTRY")),
		instances:   cache.NewSharedInformer(everything(lab.RESTClient(), "gatewayinstances"), &GatewayInstance{}, 0),
		deployments: cache.NewSharedInformer(everything(apps.RESTClient(), "deployments"), &appsv1.Deployment{}, 0),
		queue:       workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[cache.ObjectName]()),
	}
	if _, err := o.instances.AddEventHandler(onAnyEvent(o.queueInstance)); err != nil {
		return err
	}
	if _, err := o.deployments.AddEventHandler(onAnyEvent(o.queueOwner)); err != nil {
		return err
	}
	go o.instances.RunWithContext(ctx)
	go o.deployments.RunWithContext(ctx)
	if !cache.WaitForCacheSync(ctx.Done(), o.instances.HasSynced, o.deployments.HasSynced) {
		return nil
	}
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			for o.work(ctx) {
			}
		})
	}
	<-ctx.Done()
	o.queue.ShutDown()
	group.Wait()
	return nil
}

func everything(client cache.Getter, resource string) *cache.ListWatch {
	return cache.NewListWatchFromClient(client, resource, metav1.NamespaceAll, fields.Everything())
}

// onAnyEvent calls handle with each state of an object that an event shows.
func onAnyEvent(handle func(metav1.Object)) cache.ResourceEventHandler {
	one := func(object any) {
		if tombstone, ok := object.(cache.DeletedFinalStateUnknown); ok {
			object = tombstone.Obj
		}
		if object, ok := object.(metav1.Object); ok {
			handle(object)
		}
	}
	return cache.ResourceEventHandlerFuncs{AddFunc: one, DeleteFunc: one, UpdateFunc: func(before, after any) {
		one(before)
		one(after)
	}}
}

func (o *operator) queueInstance(instance metav1.Object) {
	o.queue.Add(cache.MetaObjectToName(instance))
}

func (o *operator) queueOwner(deployment metav1.Object) {
	if owner := metav1.GetControllerOf(deployment); owner != nil && owner.Kind == InstanceKind.Kind {
		o.queue.Add(cache.NewObjectName(deployment.GetNamespace(), owner.Name))
	}
}

func (o *operator) work(ctx context.Context) bool {
	name, closed := o.queue.Get()
	if closed {
		return false
	}
	defer o.queue.Done(name)
	if err := o.round(ctx, name); err != nil {
		slog.Warn("will retry", "key", name, "err", err)
		o.queue.AddRateLimited(name)
		return true
	}
	o.queue.Forget(name)
	return true
}
