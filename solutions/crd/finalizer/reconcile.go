package exercise

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

// Reconcile runs one round, on its own copy of the cached instance. An error
// retries it with back-off. No round runs for an instance that is gone.
func Reconcile(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	if instance.DeletionTimestamp != nil {
		return cleanUp(ctx, c, instance)
	}
	// First of all: once there is a registration, the instance must not be able to vanish.
	if !slices.Contains(instance.Finalizers, controller.Finalizer) {
		instance.Finalizers = append(instance.Finalizers, controller.Finalizer)
		if err := update(ctx, c, instance); err != nil {
			return err
		}
	}
	if err := c.ApplyDeployment(ctx, instance); err != nil {
		return err
	}
	if err := c.Register(ctx, instance, registrationName(instance)); err != nil {
		return err
	}
	return c.ConfirmApplied(ctx, instance)
}

// cleanUp runs for an instance that is being deleted. After a crash it runs again
// from the top, so each call must be content to find its work done.
func cleanUp(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	ours := slices.Index(instance.Finalizers, controller.Finalizer)
	if ours < 0 {
		return nil // it is waiting for someone else
	}
	if err := c.Registry.Remove(ctx, registrationName(instance)); err != nil {
		return err
	}
	// Last of all: after this write no round may come.
	instance.Finalizers = slices.Delete(instance.Finalizers, ours, ours+1)
	return update(ctx, c, instance)
}

// registrationName needs only the instance, the one object that the finalizer keeps.
func registrationName(instance *api.GatewayInstance) string {
	return "gateway-" + string(instance.UID)
}

// update writes instance. The server refuses if it has changed since it was read.
func update(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	_, err := c.GatewayInstances(instance.Namespace).Update(ctx, instance, metav1.UpdateOptions{})
	return err
}
