package main

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// reconciler holds clients and no state, so a restart loses nothing.
type reconciler struct {
	client.Client
}

// addTo gives r its informers, queue and worker.
func (r *reconciler) addTo(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).
		For(&GatewayInstance{}).
		Complete(r)
}

// Reconcile does one round. An error has it repeated, with back-off.
func (r *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	instance := &GatewayInstance{}
	if err := r.Get(ctx, request.NamespacedName, instance); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	ctrl.LoggerFrom(ctx).Info("round", "message", instance.Spec.Message) // the logger adds the name
	return ctrl.Result{}, nil
}
