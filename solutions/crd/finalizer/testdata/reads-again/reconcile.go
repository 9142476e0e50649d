// Reads the instance again for each change of the list, and retries a conflict at once.

package exercise

import (
	"context"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

func Reconcile(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	name := string(instance.UID)
	if instance.DeletionTimestamp != nil {
		if err := c.Registry.Remove(ctx, name); err != nil {
			return err
		}
		if err := set(ctx, c, instance, false); !apierrors.IsNotFound(err) {
			return err
		}
		return nil
	}
	if err := set(ctx, c, instance, true); err != nil {
		return err
	}
	if err := c.Register(ctx, instance, name); err != nil {
		return err
	}
	if err := c.ApplyDeployment(ctx, instance); err != nil {
		return err
	}
	return c.ConfirmApplied(ctx, instance)
}

func set(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance, wanted bool) error {
	instances := c.GatewayInstances(instance.Namespace)
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest, err := instances.Get(ctx, instance.Name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		if latest.UID != instance.UID {
			return fmt.Errorf("%s has been replaced", instance.Name)
		}
		if slices.Contains(latest.Finalizers, controller.Finalizer) == wanted {
			return nil
		}
		latest.Finalizers = slices.DeleteFunc(latest.Finalizers, func(f string) bool { return f == controller.Finalizer })
		if wanted {
			latest.Finalizers = append(latest.Finalizers, controller.Finalizer)
		}
		_, err = instances.Update(ctx, latest, metav1.UpdateOptions{})
		return err
	})
}
