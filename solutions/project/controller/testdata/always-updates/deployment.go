package main

import (
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// applyDeployment makes instance's Deployment match its spec. It asks the server, and not a store
// that may be behind, so when it returns nil the Deployment did match.
func (r *reconciler) applyDeployment(ctx context.Context, instance *GatewayInstance) error {
	deployments := r.apps.Deployments(instance.Namespace)
	current, err := deployments.Get(ctx, instance.Name, metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err):
		_, err = deployments.Create(ctx, withSpec(newDeployment(instance), instance.Spec), metav1.CreateOptions{})
	case err != nil:
	case !metav1.IsControlledBy(current, instance):
		err = fmt.Errorf("the Deployment %s is someone else's", current.Name)
	default:
		_, err = deployments.Update(ctx, withSpec(current, instance.Spec), metav1.UpdateOptions{})
	}
	return err
}

// newDeployment has the fields that are set only once.
func newDeployment(instance *GatewayInstance) *appsv1.Deployment {
	// A name may be too long for a label, and may have been another object's.
	labels := map[string]string{"lab.cplab.dev/instance": string(instance.UID)}
	return &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{
			Name:            instance.Name,
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(instance, InstanceKind)},
		},
		Spec: appsv1.DeploymentSpec{
			Selector: &metav1.LabelSelector{MatchLabels: labels},
			Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels}},
		},
	}
}

// withSpec sets the fields that spec decides, and leaves the rest to their other writers.
func withSpec(deployment *appsv1.Deployment, spec GatewayInstanceSpec) *appsv1.Deployment {
	deployment.Spec.Replicas = &spec.Replicas
	pod := &deployment.Spec.Template.Spec
	i := slices.IndexFunc(pod.Containers, func(c corev1.Container) bool { return c.Name == "envoy" })
	if i < 0 {
		i = len(pod.Containers)
		pod.Containers = append(pod.Containers, corev1.Container{Name: "envoy"})
	}
	pod.Containers[i].Image = EnvoyImage
	pod.Containers[i].Args = EnvoyArgs(spec.Message)
	return deployment
}
