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

// outcome is what the server made of one generation.
type outcome struct {
	generation int64
	stored     appsv1.DeploymentSpec
}

var written = map[string]outcome{}

// Reconcile runs one round. If it returns an error, the key is requeued with back-off.
func Reconcile(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	deployments := c.Deployments(instance.Namespace)
	desired := c.DesiredDeployment(instance)

	current, err := deployments.Get(ctx, desired.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		if _, err := deployments.Create(ctx, desired, metav1.CreateOptions{}); err != nil {
			return fmt.Errorf("create the Deployment: %w", err)
		}
		return c.ConfirmApplied(ctx, instance)
	}
	if err != nil {
		return fmt.Errorf("read the Deployment: %w", err)
	}
	if !metav1.IsControlledBy(current, instance) {
		return fmt.Errorf("deployment %s belongs to something else", current.Name)
	}

	updated := withOwnedFields(current, desired)
	if last := written[string(current.UID)]; last.generation == instance.Generation && equality.Semantic.DeepEqual(last.stored, current.Spec) {
		return c.ConfirmApplied(ctx, instance)
	}
	stored, err := deployments.Update(ctx, updated, metav1.UpdateOptions{})
	if err != nil {
		return err
	}
	written[string(current.UID)] = outcome{instance.Generation, stored.Spec}
	return c.ConfirmApplied(ctx, instance)
}

// withOwnedFields returns a copy of current with desired's replicas, image and arguments.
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
