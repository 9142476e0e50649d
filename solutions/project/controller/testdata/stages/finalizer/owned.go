package main

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/client-go/tools/cache"
)

// watchDeployments queues an instance's key whenever its Deployment changes, until ctx ends.
func watchDeployments(ctx context.Context, apps cache.Getter, queue keyQueue) {
	enqueueOwner := func(obj any) {
		if deployment, ok := obj.(*appsv1.Deployment); ok {
			if owner := metav1.GetControllerOf(deployment); owner != nil && owner.Kind == InstanceKind.Kind {
				queue.Add(cache.NewObjectName(deployment.Namespace, owner.Name))
			}
		}
	}
	_, informer := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: cache.NewListWatchFromClient(apps, "deployments", metav1.NamespaceAll, fields.Everything()),
		ObjectType:    &appsv1.Deployment{},
		Handler: cache.ResourceEventHandlerFuncs{
			AddFunc:    enqueueOwner,
			UpdateFunc: func(_, obj any) { enqueueOwner(obj) },
			DeleteFunc: enqueueOwner,
		},
	})
	informer.RunWithContext(ctx)
}
