package exercise

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

func Reconcile(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	if err := apply(ctx, c, instance); err != nil {
		return fmt.Errorf("apply the Deployment: %w", err)
	}
	return c.ConfirmApplied(ctx, instance)
}

func apply(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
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
	if current.Name != instance.Name {
		return fmt.Errorf("deployment %s belongs to something else", current.Name)
	}

	updated := withOwnedFields(current, desired)
	admitted, err := deployments.Update(ctx, updated, metav1.UpdateOptions{DryRun: []string{metav1.DryRunAll}})
	if err != nil || equality.Semantic.DeepEqual(current.Spec, admitted.Spec) {
		return err
	}
	_, err = deployments.Update(ctx, updated, metav1.UpdateOptions{})
	return err
}

func withOwnedFields(current, desired *appsv1.Deployment) *appsv1.Deployment {
	updated := current.DeepCopy()
	updated.Spec.Replicas = desired.Spec.Replicas
	envoy := desired.Spec.Template.Spec.Containers[0]
	for i := range updated.Spec.Template.Spec.Containers {
		if container := &updated.Spec.Template.Spec.Containers[i]; container.Name == envoy.Name {
			container.Image, container.Args = envoy.Image, envoy.Args
			return updated
		}
	}
	updated.Spec.Template.Spec.Containers = append(updated.Spec.Template.Spec.Containers, envoy)
	return updated
}
