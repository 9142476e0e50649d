// Package exercise registers GatewayInstances, and cleans up after them.
package exercise

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
	"github.com/cplab/cplab/lab/controllerhost"
	"github.com/cplab/cplab/lab/host"
)

// Program hands the exercise to the lab. A check uses its own copy of this file.
func Program() host.Program {
	return controllerhost.Program(controllerhost.Hooks{Reconcile: reconcile})
}

func reconcile(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	if instance.DeletionTimestamp != nil {
		return finalize(ctx, c, instance)
	}
	if alive, err := c.AddFinalizer(ctx, instance); err != nil || !alive {
		return err
	}
	if err := c.ApplyDeployment(ctx, instance); err != nil {
		return err
	}
	if err := c.Register(ctx, instance, RegistrationName(withoutTimes(instance))); err != nil {
		return err
	}
	return c.ConfirmApplied(ctx, instance)
}

func finalize(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	if err := c.Registry.Remove(ctx, RegistrationName(withoutTimes(instance))); err != nil {
		return err
	}
	if err := DeleteDeployment(ctx, c, instance); err != nil {
		return err
	}
	return c.RemoveFinalizer(ctx, instance)
}

// withoutTimes makes every instance look as if it were made in the same second.
// Times in metadata count whole seconds, so a quick successor really does share
// them; this way that does not depend on how fast the lab runs.
func withoutTimes(instance *api.GatewayInstance) *api.GatewayInstance {
	instance = instance.DeepCopy()
	instance.CreationTimestamp, instance.ManagedFields = metav1.Unix(0, 0), nil
	return instance
}
