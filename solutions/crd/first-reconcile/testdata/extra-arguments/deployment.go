package exercise

import (
	"context"
	"fmt"
	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"slices"
)

func ApplyDeployment(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	deployments := c.Deployments(instance.Namespace)
	desired := c.DesiredDeployment(instance)
	current, err := deployments.Get(ctx, desired.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		_, err = deployments.Create(ctx, desired, metav1.CreateOptions{})
		return err
	}
	if err != nil {
		return err
	}
	if !metav1.IsControlledBy(current, instance) {
		return fmt.Errorf("deployment %s belongs to something else", current.Name)
	}
	updated := current.DeepCopy()
	updated.Spec.Replicas = desired.Spec.Replicas
	envoy := desired.Spec.Template.Spec.Containers[0]
	pod := &updated.Spec.Template.Spec
	i := slices.IndexFunc(pod.Containers, func(container corev1.Container) bool { return container.Name == envoy.Name })
	if i < 0 {
		pod.Containers = append(pod.Containers, envoy)
	} else {
		pod.Containers[i].Image, pod.Containers[i].Args = envoy.Image, envoy.Args
	}
	if equality.Semantic.DeepDerivative(updated.Spec, current.Spec) {
		return nil
	}
	_, err = deployments.Update(ctx, updated, metav1.UpdateOptions{})
	return err
}
