package exercise

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
	"github.com/cplab/cplab/lab/kube"
)

func Reconcile(ctx context.Context, client *kube.Client, instance *api.GatewayInstance) error {
	if controller.MarkApplied(&instance.Status, instance.Generation) {
		if _, err := client.GatewayInstances(instance.Namespace).UpdateStatus(ctx, instance, metav1.UpdateOptions{}); err != nil {
			return err
		}
	}
	return controller.ApplyDeployment(ctx, client, instance)
}
