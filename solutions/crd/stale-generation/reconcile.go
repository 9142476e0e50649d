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

	// If the spec has moved, this round has nothing to confirm, and the change has
	// already queued the next. A recreated object counts from 1 again, hence the UID.
	if latest.UID != instance.UID || latest.Generation != instance.Generation {
		return nil
	}

	if changed := controller.MarkApplied(&latest.Status, latest.Generation); !changed {
		return nil
	}
	// This carries the resourceVersion of the read above, so the server refuses it
	// if the spec moves between the comparison and the write.
	_, err = instances.UpdateStatus(ctx, latest, metav1.UpdateOptions{})
	return err
}
