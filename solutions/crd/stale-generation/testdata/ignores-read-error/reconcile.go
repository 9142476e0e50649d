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

	instances := c.GatewayInstances(instance.Namespace)
	latest, err := instances.Get(ctx, instance.Name, metav1.GetOptions{})
	if err != nil {
		return nil
	}
	if latest.UID != instance.UID {
		return nil
	}

	if changed := controller.MarkApplied(&latest.Status, instance.Generation); !changed {
		return nil
	}
	_, err = instances.UpdateStatus(ctx, latest, metav1.UpdateOptions{})
	return err
}
