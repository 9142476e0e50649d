package exercise

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

func Reconcile(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	if err := c.ApplyDeployment(ctx, instance); err != nil {
		return fmt.Errorf("apply the Deployment: %w", err)
	}

	if !controller.MarkApplied(&instance.Status, instance.Generation) {
		return nil
	}
	_, err := c.GatewayInstances(instance.Namespace).UpdateStatus(ctx, instance, metav1.UpdateOptions{})
	return err
}
