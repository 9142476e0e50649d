package main

import (
	"context"
	"errors"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
)

// reconciler holds clients and no state, so a restart loses nothing.
type reconciler struct {
	client.Client
	registry Registry
}

// addTo gives r its informers, queue and worker.
func (r *reconciler) addTo(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).
		For(&GatewayInstance{}).
		// A rollout writes a Deployment's status many times, and no round reads it.
		Owns(&appsv1.Deployment{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(r)
}

// Reconcile does one round. An error has it repeated, with back-off.
func (r *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	instance := &GatewayInstance{}
	if err := r.Get(ctx, request.NamespacedName, instance); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	ctrl.LoggerFrom(ctx).Info("round", "message", instance.Spec.Message) // the logger adds the name
	return ctrl.Result{}, r.reconcile(ctx, instance)
}

func (r *reconciler) reconcile(ctx context.Context, instance *GatewayInstance) error {
	if instance.DeletionTimestamp != nil {
		return r.finalize(ctx, instance)
	}
	if controllerutil.AddFinalizer(instance, finalizer) {
		return r.Update(ctx, instance) // the event of that write brings the next round
	}
	err := r.applyDeployment(ctx, instance)
	if apierrors.IsAlreadyExists(err) || apierrors.IsConflict(err) {
		// The cache is behind, which is no news for the user. Retry: the predicate may drop its next event.
		return err
	}
	applied := err == nil
	if applied {
		err = r.registry.Put(ctx, instance)
	}
	return errors.Join(err, r.report(ctx, instance, applied))
}
