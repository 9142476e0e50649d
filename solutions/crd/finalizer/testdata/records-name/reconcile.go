// Records the name in the write that adds the finalizer, and makes the Deployment before either.

package exercise

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

func Reconcile(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	if instance.DeletionTimestamp != nil {
		return cleanUp(ctx, c, instance)
	}
	if err := c.ApplyDeployment(ctx, instance); err != nil {
		return err
	}
	if !slices.Contains(instance.Finalizers, controller.Finalizer) {
		instance.Finalizers = append(instance.Finalizers, controller.Finalizer)
		metav1.SetMetaDataAnnotation(&instance.ObjectMeta, "example.com/registration", instance.Name+"-"+string(instance.UID))
		if err := update(ctx, c, instance); err != nil {
			return err
		}
	}
	if err := c.Register(ctx, instance, registrationName(instance)); err != nil {
		return err
	}
	return c.ConfirmApplied(ctx, instance)
}
func cleanUp(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	ours := slices.Index(instance.Finalizers, controller.Finalizer)
	if ours < 0 {
		return nil
	}
	if err := c.Registry.Remove(ctx, registrationName(instance)); err != nil {
		return err
	}
	instance.Finalizers = slices.Delete(instance.Finalizers, ours, ours+1)
	return update(ctx, c, instance)
}
func registrationName(instance *api.GatewayInstance) string {
	return instance.Annotations["example.com/registration"]
}
func update(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	_, err := c.GatewayInstances(instance.Namespace).Update(ctx, instance, metav1.UpdateOptions{})
	return err
}
