package controller

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/kube"
)

// DefaultImage is the Envoy that a gateway runs.
const DefaultImage = "envoyproxy/envoy:v1.35.0"

// InstanceLabel ties a gateway's Pods to its GatewayInstance, by name.
const InstanceLabel = "lab.cplab.dev/instance"

// DesiredDeployment returns the Deployment that instance's spec asks for.
func DesiredDeployment(instance *api.GatewayInstance) *appsv1.Deployment {
	labels := map[string]string{InstanceLabel: instance.Name}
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
					Image: DefaultImage,
					Args:  EnvoyArgs(instance.Spec.Message),
				}}},
			},
		},
	}
}

// ApplyDeployment makes instance's Deployment match its spec. It writes nothing
// if the two already agree.
func ApplyDeployment(ctx context.Context, client *kube.Client, instance *api.GatewayInstance) error {
	deployments := client.Deployments(instance.Namespace)
	desired := DesiredDeployment(instance)

	current, err := deployments.Get(ctx, desired.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		_, err = deployments.Create(ctx, desired, metav1.CreateOptions{})
		return err
	}
	if err != nil {
		return err
	}
	if !metav1.IsControlledBy(current, instance) {
		return fmt.Errorf("deployment %s belongs to something other than this GatewayInstance", current.Name)
	}

	updated := withOwnedFields(current, desired)
	if equality.Semantic.DeepEqual(current, updated) {
		return nil
	}
	_, err = deployments.Update(ctx, updated, metav1.UpdateOptions{})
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
