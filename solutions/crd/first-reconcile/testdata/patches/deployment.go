package exercise

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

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
	if err != nil {
		return err
	}
	if !metav1.IsControlledBy(current, instance) {
		return fmt.Errorf("%s is not ours", current.Name)
	}
	have, want := corev1.Container{}, desired.Spec.Template.Spec.Containers[0]
	for _, container := range current.Spec.Template.Spec.Containers {
		if container.Name == want.Name {
			have = container
		}
	}
	if *current.Spec.Replicas == instance.Spec.Replicas && have.Image == want.Image && slices.Equal(have.Args, want.Args) {
		return nil
	}
	container, err := json.Marshal(want)
	if err != nil {
		return err
	}
	patch := fmt.Appendf(nil, `{"spec":{"replicas":%d,"template":{"spec":{"containers":[%s]}}}}`, instance.Spec.Replicas, container)
	_, err = deployments.Patch(ctx, desired.Name, types.StrategicMergePatchType, patch, metav1.PatchOptions{})
	return err
}
