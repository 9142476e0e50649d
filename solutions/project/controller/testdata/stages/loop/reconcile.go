package main

import (
	"context"
	"log/slog"
)

// reconciler holds clients and no state, so a restart loses nothing.
type reconciler struct {
	lab *LabClient
}

// reconcile does one round. It may edit instance, and an error has the round repeated.
func (r *reconciler) reconcile(ctx context.Context, instance *GatewayInstance) error {
	slog.Info("round", "namespace", instance.Namespace, "name", instance.Name, "message", instance.Spec.Message)
	return nil
}
