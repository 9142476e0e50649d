package exercise

import (
	"context"
	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
)

func Reconcile(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	_ = c.ApplyDeployment(ctx, instance)
	instances := c.GatewayInstances(instance.Namespace)
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest, err := instances.Get(ctx, instance.Name, metav1.GetOptions{})
		if err != nil || latest.UID != instance.UID {
			return err
		}
		if !controller.MarkApplied(&latest.Status, instance.Generation) {
			return nil
		}
		_, err = instances.UpdateStatus(ctx, latest, metav1.UpdateOptions{})
		return err
	})
}
