package main

import (
	"context"
	"encoding/json"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// finalizer keeps a deleted instance in the API server until its entry has left the registry.
const finalizer = "lab.cplab.dev/cleanup"

func (r *reconciler) addFinalizer(ctx context.Context, instance *GatewayInstance) error {
	// With no resourceVersion, this replaces a list that may have changed.
	patch, _ := json.Marshal(map[string]any{"metadata": map[string]any{"finalizers": append(instance.Finalizers, finalizer)}})
	_, err := r.lab.GatewayInstances(instance.Namespace).Patch(ctx, instance.Name, types.MergePatchType, patch, metav1.PatchOptions{})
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
	instance.Finalizers = slices.Delete(instance.Finalizers, i, i+1)
	_, err := r.lab.GatewayInstances(instance.Namespace).Update(ctx, instance, metav1.UpdateOptions{})
	return err
}
