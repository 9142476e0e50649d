package exercise

import (
	"context"
	"errors"
	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func Reconcile(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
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
		return errors.New("not ours")
	}
	would, err := deployments.Update(ctx, withOwnedFields(current, desired), metav1.UpdateOptions{DryRun: []string{"All"}})
	if err != nil {
		return err
	}
	if !equality.Semantic.DeepEqual(would.Spec, current.Spec) {
		if _, err := deployments.Update(ctx, would, metav1.UpdateOptions{}); err != nil {
			return err
		}
	}
	return c.ConfirmApplied(ctx, instance)
}
func withOwnedFields(current, desired *appsv1.Deployment) *appsv1.Deployment {
	updated := current.DeepCopy()
	updated.Spec.Replicas = desired.Spec.Replicas
	envoy := desired.Spec.Template.Spec.Containers[0]
	for i := range updated.Spec.Template.Spec.Containers {
		if container := &updated.Spec.Template.Spec.Containers[i]; container.Name == envoy.Name {
			container.Image, container.Args = envoy.Image, envoy.Args
		}
	}
	return updated
}
