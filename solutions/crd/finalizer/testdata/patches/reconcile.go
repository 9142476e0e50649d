// Patches the list under its resourceVersion, and leaves the rest to the round that the write starts.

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
		instance.Finalizers = append(instance.Finalizers, controller.Finalizer)
		return update(ctx, c, instance)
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
	return "gateway-" + string(instance.UID)
}
func update(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	patch, err := json.Marshal(map[string]any{"metadata": map[string]any{"resourceVersion": instance.ResourceVersion, "finalizers": instance.Finalizers}})
	if err != nil {
		return err
	}
	_, err = c.GatewayInstances(instance.Namespace).Patch(ctx, instance.Name, types.MergePatchType, patch, metav1.PatchOptions{})
	return err
}
