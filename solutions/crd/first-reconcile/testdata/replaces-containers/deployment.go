package exercise

import (
	"context"
	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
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
	want := desired.Spec.Template.Spec.Containers[0]
	same := false
	for _, have := range current.Spec.Template.Spec.Containers {
		if have.Name == want.Name {
			same = have.Image == want.Image && slices.Equal(have.Args, want.Args) && *current.Spec.Replicas == *desired.Spec.Replicas
		}
	}
	if same {
		return nil
	}
	current.Spec.Replicas = desired.Spec.Replicas
	current.Spec.Template.Spec.Containers = desired.Spec.Template.Spec.Containers
	_, err = deployments.Update(ctx, current, metav1.UpdateOptions{})
	return err
}
