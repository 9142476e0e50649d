// Owns its entry of the list by server-side apply.

package exercise

import (
	"context"
	"encoding/json"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

func Reconcile(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	if instance.DeletionTimestamp != nil {
		return cleanUp(ctx, c, instance)
	}
	if !slices.Contains(instance.Finalizers, controller.Finalizer) {
		if err := apply(ctx, c, instance, controller.Finalizer); err != nil {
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
func cleanUp(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	if !slices.Contains(instance.Finalizers, controller.Finalizer) {
		return nil
	}
	if err := c.Registry.Remove(ctx, registrationName(instance)); err != nil {
		return err
	}
	return apply(ctx, c, instance)
}
func registrationName(instance *api.GatewayInstance) string {
	return "gateway-" + string(instance.UID)
}
func apply(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance, finalizers ...string) error {
	body, err := json.Marshal(metav1.PartialObjectMetadata{
		TypeMeta:   metav1.TypeMeta{APIVersion: api.GroupVersion.String(), Kind: api.Kind.Kind},
		ObjectMeta: metav1.ObjectMeta{Name: instance.Name, UID: instance.UID, Finalizers: finalizers},
	})
	if err != nil {
		return err
	}
	_, err = c.GatewayInstances(instance.Namespace).Patch(ctx, instance.Name, types.ApplyPatchType, body, metav1.PatchOptions{FieldManager: "cleanup"})
	return err
}
