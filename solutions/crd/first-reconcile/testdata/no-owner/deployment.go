package exercise

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

func ApplyDeployment(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	deployments := c.Deployments(instance.Namespace)
	desired := c.DesiredDeployment(instance) // one container, and an owner reference

	desired.OwnerReferences = nil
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
	envoy, pod := desired.Spec.Template.Spec.Containers[0], &updated.Spec.Template.Spec
	if i := slices.IndexFunc(pod.Containers, func(have corev1.Container) bool { return have.Name == envoy.Name }); i >= 0 {
		pod.Containers[i].Image, pod.Containers[i].Args = envoy.Image, envoy.Args
	} else {
		pod.Containers = append(pod.Containers, envoy)
	}

	if equality.Semantic.DeepEqual(current, updated) {
		return nil
	}
	_, err = deployments.Update(ctx, updated, metav1.UpdateOptions{})
	return err
}
