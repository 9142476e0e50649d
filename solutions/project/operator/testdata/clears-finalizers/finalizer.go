package main

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

// finalizer keeps a deleted instance in the API server until its entry has left the registry.
const finalizer = "lab.cplab.dev/cleanup"

// finalize cleans up, and only then lets instance go. The Deployment is left to the garbage collector.
func (r *reconciler) finalize(ctx context.Context, instance *GatewayInstance) error {
	if !controllerutil.ContainsFinalizer(instance, finalizer) {
		return nil
	}
	if err := r.registry.Remove(ctx, instance); err != nil {
		return err
	}
	instance.Finalizers = nil
	return r.Update(ctx, instance)
}
