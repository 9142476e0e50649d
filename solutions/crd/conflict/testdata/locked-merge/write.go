// Sends the whole list in a merge patch, under the resourceVersion that it was read at.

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
	body, err := json.Marshal(map[string]any{
		"metadata": map[string]any{"resourceVersion": current.ResourceVersion},
		"spec": map[string]any{
			"replicas": current.Spec.Replicas,
			"template": map[string]any{"spec": map[string]any{"containers": current.Spec.Template.Spec.Containers}},
		},
	})
	if err != nil {
		return err
	}
	_, err = c.Deployments(current.Namespace).Patch(ctx, current.Name, types.MergePatchType, body, metav1.PatchOptions{})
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
