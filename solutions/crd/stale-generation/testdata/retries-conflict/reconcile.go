package exercise

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

func Reconcile(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	if err := c.ApplyDeployment(ctx, instance); err != nil {
		return fmt.Errorf("apply the Deployment: %w", err)
	}

	instances := c.GatewayInstances(instance.Namespace)
	latest, err := instances.Get(ctx, instance.Name, metav1.GetOptions{})
	if err != nil || latest.Generation != instance.Generation {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest, err := instances.Get(ctx, instance.Name, metav1.GetOptions{})
		if err != nil || !controller.MarkApplied(&latest.Status, latest.Generation) {
			return err
		}
		_, err = instances.UpdateStatus(ctx, latest, metav1.UpdateOptions{})
		return err
	})
}
