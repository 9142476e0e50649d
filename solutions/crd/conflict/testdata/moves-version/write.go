// Edits in place, and keeps the starter's retry.

package exercise

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/controller"
)

func Write(ctx context.Context, c *controller.Controller, current, desired *appsv1.Deployment) error {
	deployments := c.Deployments(current.Namespace)
	current.Spec.Replicas = desired.Spec.Replicas
	envoy, pod := desired.Spec.Template.Spec.Containers[0], &current.Spec.Template.Spec
	if i := slices.IndexFunc(pod.Containers, func(other corev1.Container) bool { return other.Name == envoy.Name }); i >= 0 {
		pod.Containers[i].Image, pod.Containers[i].Args = envoy.Image, envoy.Args
	} else {
		pod.Containers = append(pod.Containers, envoy)
	}

	_, err := deployments.Update(ctx, current, metav1.UpdateOptions{})
	if !apierrors.IsConflict(err) {
		return err
	}
	latest, err := deployments.Get(ctx, current.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	current.ResourceVersion = latest.ResourceVersion
	_, err = deployments.Update(ctx, current, metav1.UpdateOptions{})
	return err
}
