// Package exercise keeps a Deployment that others write too.
package exercise

import (
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
	"github.com/cplab/cplab/lab/controllerhost"
	"github.com/cplab/cplab/lab/host"
)

// Program hands the exercise to the lab. A check uses its own copy of this file.
func Program() host.Program {
	return controllerhost.Program(controllerhost.Hooks{Reconcile: reconcile})
}

func reconcile(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	deployments, desired := c.Deployments(instance.Namespace), c.DesiredDeployment(instance)
	current, err := deployments.Get(ctx, desired.Name, metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err):
		_, err = deployments.Create(ctx, desired, metav1.CreateOptions{})
	case err != nil:
	case !metav1.IsControlledBy(current, instance):
		err = fmt.Errorf("deployment %s belongs to something else", current.Name)
	case !hasOurFields(current, desired):
		err = Write(ctx, c, current, desired)
	}
	if err != nil {
		return err
	}
	return c.ConfirmApplied(ctx, instance)
}

func hasOurFields(current, desired *appsv1.Deployment) bool {
	envoy := desired.Spec.Template.Spec.Containers[0]
	return *current.Spec.Replicas == *desired.Spec.Replicas &&
		slices.ContainsFunc(current.Spec.Template.Spec.Containers, func(c corev1.Container) bool {
			return c.Name == envoy.Name && c.Image == envoy.Image && slices.Equal(c.Args, envoy.Args)
		})
}
