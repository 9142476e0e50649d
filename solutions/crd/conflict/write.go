package exercise

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/controller"
)

// Write is called when current, which has just been read, differs from desired in
// one of this controller's fields. desired has one container, envoy. Both are yours
// to change. nil means that the write is stored; an error retries the whole round.
func Write(ctx context.Context, c *controller.Controller, current, desired *appsv1.Deployment) error {
	current.Spec.Replicas = desired.Spec.Replicas
	envoy, pod := desired.Spec.Template.Spec.Containers[0], &current.Spec.Template.Spec
	if i := slices.IndexFunc(pod.Containers, func(other corev1.Container) bool { return other.Name == envoy.Name }); i >= 0 {
		pod.Containers[i].Image, pod.Containers[i].Args = envoy.Image, envoy.Args
	} else {
		pod.Containers = append(pod.Containers, envoy)
	}
	// current keeps the resourceVersion of its read. After a conflict, the next
	// round reads again and makes the same change to what is there by then.
	_, err := c.Deployments(current.Namespace).Update(ctx, current, metav1.UpdateOptions{})
	return err
}
