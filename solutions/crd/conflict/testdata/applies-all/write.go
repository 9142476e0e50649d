// Applies all that it read.

package exercise

import (
	"context"
	"encoding/json"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/cplab/cplab/lab/controller"
)

func Write(ctx context.Context, c *controller.Controller, current, desired *appsv1.Deployment) error {
	edit(current, desired)
	current.APIVersion, current.Kind, current.ManagedFields = "apps/v1", "Deployment", nil
	body, err := json.Marshal(current)
	if err != nil {
		return err
	}
	_, err = c.Deployments(current.Namespace).Patch(ctx, current.Name, types.ApplyPatchType, body, metav1.PatchOptions{FieldManager: "gateway", Force: new(true)})
	return err
}

func edit(current, desired *appsv1.Deployment) {
	current.Spec.Replicas = desired.Spec.Replicas
	envoy, pod := desired.Spec.Template.Spec.Containers[0], &current.Spec.Template.Spec
	if i := slices.IndexFunc(pod.Containers, func(other corev1.Container) bool { return other.Name == envoy.Name }); i >= 0 {
		pod.Containers[i].Image, pod.Containers[i].Args = envoy.Image, envoy.Args
	} else {
		pod.Containers = append(pod.Containers, envoy)
	}
}
