package exercise

import (
	"context"
	"errors"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

// ApplyDeployment runs one round. If it returns an error, the round is retried.
func ApplyDeployment(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	deployments := c.Deployments(instance.Namespace)
	desired := c.DesiredDeployment(instance) // one container, and an owner reference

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
	next := current.DeepCopy()
	next.Spec.Replicas = desired.Spec.Replicas
	want := desired.Spec.Template.Spec.Containers[0]
	pod := &next.Spec.Template.Spec
	i := slices.IndexFunc(pod.Containers, func(c corev1.Container) bool { return c.Name == "envoy" })
	if i < 0 {
		pod.Containers = append(pod.Containers, want)
	} else {
		pod.Containers[i].Image, pod.Containers[i].Args = want.Image, want.Args
	}
	if reflect.DeepEqual(current, next) {
		return nil
	}
	next.ResourceVersion = ""
	_, err = deployments.Update(ctx, next, metav1.UpdateOptions{})
	return err
}
