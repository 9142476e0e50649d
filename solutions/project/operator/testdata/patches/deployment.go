package main

import (
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

// applyDeployment makes instance's Deployment match its spec.
func (r *reconciler) applyDeployment(ctx context.Context, instance *GatewayInstance) error {
	deployment := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: instance.Namespace, Name: instance.Name}}
	_, err := controllerutil.CreateOrPatch(ctx, r.Client, deployment, func() error {
		if deployment.UID == "" { // it does not exist yet
			// A name may be too long for a label, and may have been another object's.
			labels := map[string]string{"lab.cplab.dev/instance": string(instance.UID)}
			deployment.Spec.Selector = &metav1.LabelSelector{MatchLabels: labels}
			deployment.Spec.Template.Labels = labels
			deployment.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(instance, InstanceKind)}
		}
		if !metav1.IsControlledBy(deployment, instance) {
			return fmt.Errorf("the Deployment %s is someone else's", deployment.Name)
		}
		setSpec(deployment, instance.Spec)
		return nil
	})
	return err
}

// setSpec sets the fields that spec decides, and leaves the rest to their other writers.
func setSpec(deployment *appsv1.Deployment, spec GatewayInstanceSpec) {
	deployment.Spec.Replicas = &spec.Replicas
	pod := &deployment.Spec.Template.Spec
	i := slices.IndexFunc(pod.Containers, func(c corev1.Container) bool { return c.Name == "envoy" })
	if i < 0 {
		i = len(pod.Containers)
		pod.Containers = append(pod.Containers, corev1.Container{Name: "envoy"})
	}
	pod.Containers[i].Image = EnvoyImage
	pod.Containers[i].Args = EnvoyArgs(spec.Message)
}
