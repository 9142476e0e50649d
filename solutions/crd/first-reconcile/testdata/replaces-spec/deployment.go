package exercise

import (
	"context"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

func ApplyDeployment(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	deployments, desired := c.Deployments(instance.Namespace), c.DesiredDeployment(instance)
	current, err := deployments.Get(ctx, desired.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		_, err = deployments.Create(ctx, desired, metav1.CreateOptions{})
		return err
	}
	if err != nil || equality.Semantic.DeepEqual(current.Spec, desired.Spec) {
		return err
	}
	current.Spec = desired.Spec
	_, err = deployments.Update(ctx, current, metav1.UpdateOptions{})
	return err
}
