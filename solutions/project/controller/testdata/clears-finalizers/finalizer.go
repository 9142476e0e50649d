package main

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// finalizer keeps a deleted instance in the API server until its entry has left the registry.
const finalizer = "lab.cplab.dev/cleanup"

func (r *reconciler) addFinalizer(ctx context.Context, instance *GatewayInstance) error {
	instance.Finalizers = append(instance.Finalizers, finalizer)
	_, err := r.lab.GatewayInstances(instance.Namespace).Update(ctx, instance, metav1.UpdateOptions{})
	return err
}

// finalize cleans up, and only then lets instance go. The Deployment is left to the garbage collector.
func (r *reconciler) finalize(ctx context.Context, instance *GatewayInstance) error {
	i := slices.Index(instance.Finalizers, finalizer)
	if i < 0 {
		return nil
	}
	if err := r.registry.remove(ctx, instance); err != nil {
		return err
	}
	instance.Finalizers = nil
	_, err := r.lab.GatewayInstances(instance.Namespace).Update(ctx, instance, metav1.UpdateOptions{})
	return err
}
