package main

import (
	"context"
	"log/slog"
	"slices"

	appsclient "k8s.io/client-go/kubernetes/typed/apps/v1"
)

// reconciler holds clients and no state, so a restart loses nothing.
type reconciler struct {
	lab      *LabClient
	apps     appsclient.AppsV1Interface
	registry registry
}

// reconcile does one round. It may edit instance, and an error has the round repeated.
func (r *reconciler) reconcile(ctx context.Context, instance *GatewayInstance) error {
	slog.Info("round", "namespace", instance.Namespace, "name", instance.Name, "message", instance.Spec.Message)
	if instance.DeletionTimestamp != nil {
		return r.finalize(ctx, instance)
	}
	if !slices.Contains(instance.Finalizers, finalizer) {
		return r.addFinalizer(ctx, instance) // the event of that write brings the next round
	}
	err := r.applyDeployment(ctx, instance)
	if err == nil {
		err = r.registry.put(ctx, instance)
	}
	if err != nil {
		return err
	}
	return r.report(ctx, instance, true)
}
