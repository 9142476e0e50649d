package exercise

import (
	"context"
	"fmt"
	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// RegistrationName is the name under which instance is registered, and which its
// clean-up removes.
func RegistrationName(instance *api.GatewayInstance) string {
	return fmt.Sprintf("%s/%s/%d", instance.Namespace, instance.Name, instance.CreationTimestamp.Unix())
}

// DeleteDeployment deletes the Deployment of an instance that is being deleted.
// The finalizer is removed once it returns nil; an error retries the clean-up.
func DeleteDeployment(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	deployments := c.Deployments(instance.Namespace)
	deployment, err := deployments.Get(ctx, instance.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	}
	if err != nil {
		return err
	}
	if !metav1.IsControlledBy(deployment, instance) {
		return nil // someone else's
	}
	err = deployments.Delete(ctx, deployment.Name, metav1.DeleteOptions{Preconditions: &metav1.Preconditions{UID: &deployment.UID}})
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}
