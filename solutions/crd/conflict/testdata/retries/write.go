// Reads, edits and updates until there is no conflict.

package exercise

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"

	"github.com/cplab/cplab/lab/controller"
)

func Write(ctx context.Context, c *controller.Controller, current, desired *appsv1.Deployment) error {
	deployments := c.Deployments(current.Namespace)
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest, err := deployments.Get(ctx, current.Name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		edit(latest, desired)
		_, err = deployments.Update(ctx, latest, metav1.UpdateOptions{})
		return err
	})
}

func edit(current, desired *appsv1.Deployment) {
	current.Spec.Replicas = desired.Spec.Replicas
	envoy, pod := desired.Spec.Template.Spec.Containers[0], &current.Spec.Template.Spec
	if i := slices.IndexFunc(pod.Containers, func(other corev1.Container) bool { return other.Name == envoy.Name }); i >= 0 {
		pod.Containers[i].Image, pod.Containers[i].Args = envoy.Image, envoy.Args
	} else {
		pod.Containers = append(pod.Containers, envoy)
	}
}
