// Takes the first container for envoy.

package exercise

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/controller"
)

func Write(ctx context.Context, c *controller.Controller, current, desired *appsv1.Deployment) error {
	current.Spec.Replicas = desired.Spec.Replicas
	envoy, first := desired.Spec.Template.Spec.Containers[0], &current.Spec.Template.Spec.Containers[0]
	first.Image, first.Args = envoy.Image, envoy.Args
	_, err := c.Deployments(current.Namespace).Update(ctx, current, metav1.UpdateOptions{})
	return err
}
