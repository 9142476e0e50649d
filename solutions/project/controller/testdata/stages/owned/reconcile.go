package main

import (
	"context"
	"log/slog"

	appsclient "k8s.io/client-go/kubernetes/typed/apps/v1"
)

// reconciler holds clients and no state, so a restart loses nothing.
type reconciler struct {
	lab  *LabClient
	apps appsclient.AppsV1Interface
}

// reconcile does one round. It may edit instance, and an error has the round repeated.
func (r *reconciler) reconcile(ctx context.Context, instance *GatewayInstance) error {
	slog.Info("round", "namespace", instance.Namespace, "name", instance.Name, "message", instance.Spec.Message)
	return r.applyDeployment(ctx, instance)
}
