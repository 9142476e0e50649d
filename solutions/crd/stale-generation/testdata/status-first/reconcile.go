package exercise

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

func Reconcile(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	if controller.MarkApplied(&instance.Status, instance.Generation) {
		if _, err := c.GatewayInstances(instance.Namespace).UpdateStatus(ctx, instance, metav1.UpdateOptions{}); err != nil {
			return err
		}
	}
	return c.ApplyDeployment(ctx, instance)
}
