package exercise

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

// Reconcile runs one round. instance is a copy of what the informer's cache held
// when the round began. If it returns an error, the round is retried.
func Reconcile(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	if err := c.ApplyDeployment(ctx, instance); err != nil {
		return fmt.Errorf("apply the Deployment: %w", err)
	}

	// The cached copy may be old, and a write based on it would be a conflict.
	instances := c.GatewayInstances(instance.Namespace)
	latest, err := instances.Get(ctx, instance.Name, metav1.GetOptions{})
	if err != nil {
		return fmt.Errorf("read the instance again: %w", err)
	}

	if latest.UID != instance.UID || latest.Generation != instance.Generation {
		return nil
	}
	if changed := controller.MarkApplied(&latest.Status, latest.Generation); !changed {
		return nil
	}
	_, err = instances.UpdateStatus(ctx, latest, metav1.UpdateOptions{})
	if err != nil {
		if latest, err = instances.Get(ctx, instance.Name, metav1.GetOptions{}); err != nil || latest.Generation != instance.Generation {
			return err
		}
		controller.MarkApplied(&latest.Status, instance.Generation)
		_, err = instances.UpdateStatus(ctx, latest, metav1.UpdateOptions{})
	}
	return err
}
