package controller

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"

	"github.com/cplab/cplab/lab/api"
)

// DefaultImage is the Envoy that a gateway runs, unless a flag names another.
const DefaultImage = "envoyproxy/envoy:v1.35.0"

// InstanceLabel ties a gateway's Pods to its GatewayInstance. Its value is the
// UID: a name may be too long for a label, and may have been another object's.
const InstanceLabel = "lab.cplab.dev/instance"

// DesiredDeployment returns the Deployment that instance's spec asks for. It has
// the instance's name, and one container.
func (c *Controller) DesiredDeployment(instance *api.GatewayInstance) *appsv1.Deployment {
	labels := map[string]string{InstanceLabel: string(instance.UID)}
	return &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{
			Name:            instance.Name,
			Namespace:       instance.Namespace,
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(instance, api.Kind)},
		},
		Spec: appsv1.DeploymentSpec{
			Replicas: new(instance.Spec.Replicas),
			Selector: &metav1.LabelSelector{MatchLabels: labels},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: labels},
				Spec: corev1.PodSpec{Containers: []corev1.Container{{
					Name:  "envoy",
					Image: c.Image,
					Args:  EnvoyArgs(instance.Spec.Message),
				}}},
			},
		},
	}
}

// ApplyDeployment makes instance's Deployment match its spec.
func (c *Controller) ApplyDeployment(ctx context.Context, instance *api.GatewayInstance) error {
	return c.EnsureDeployment(ctx, instance, c.DesiredDeployment(instance))
}

// EnsureDeployment creates desired, or gives the existing Deployment its replicas,
// image and arguments. It refuses to touch one that is someone else's.
func (c *Controller) EnsureDeployment(ctx context.Context, instance *api.GatewayInstance, desired *appsv1.Deployment) error {
	deployments := c.Deployments(instance.Namespace)
	// Kubernetes keeps writing a Deployment's status, so conflicts are routine.
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		current, err := deployments.Get(ctx, desired.Name, metav1.GetOptions{})
		if err != nil && !apierrors.IsNotFound(err) {
			return err
		}
		if err == nil && metav1.IsControlledBy(current, instance) {
			if updated := withOwnedFields(current, desired); !equality.Semantic.DeepEqual(current, updated) {
				_, err = deployments.Update(ctx, updated, metav1.UpdateOptions{})
			}
			return err
		}
		if err == nil {
			if err := c.deleteLeftover(ctx, instance, current); err != nil {
				return err
			}
		}
		_, err = deployments.Create(ctx, desired, metav1.CreateOptions{})
		return err
	})
}

// deleteLeftover deletes a Deployment that an earlier instance of the same name
// left behind, and that no garbage collector has removed yet.
func (c *Controller) deleteLeftover(ctx context.Context, instance *api.GatewayInstance, leftover *appsv1.Deployment) error {
	owner := metav1.GetControllerOf(leftover)
	if owner == nil || owner.APIVersion != api.GroupVersion.String() || owner.Kind != api.Kind.Kind || owner.Name != instance.Name {
		return fmt.Errorf("deployment %s belongs to something other than this GatewayInstance", leftover.Name)
	}
	// Of two instances with one name, only the server can say which is the earlier.
	latest, err := c.latest(ctx, instance)
	if err != nil {
		return err
	}
	if latest == nil {
		return fmt.Errorf("the GatewayInstance with UID %s is gone", instance.UID)
	}
	err = c.Deployments(leftover.Namespace).Delete(ctx, leftover.Name, *metav1.NewPreconditionDeleteOptions(string(leftover.UID)))
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}

// withOwnedFields sets just the fields that this controller decides. The server
// fills in many others, and overwriting those would differ in every round.
func withOwnedFields(current, desired *appsv1.Deployment) *appsv1.Deployment {
	updated := current.DeepCopy()
	updated.Spec.Replicas = desired.Spec.Replicas

	envoy := desired.Spec.Template.Spec.Containers[0]
	pod := &updated.Spec.Template.Spec
	for i := range pod.Containers {
		if container := &pod.Containers[i]; container.Name == envoy.Name {
			container.Image, container.Args = envoy.Image, envoy.Args
			return updated
		}
	}
	pod.Containers = append(pod.Containers, envoy)
	return updated
}
