// Sends its one container in a merge patch.

package exercise

import (
	"context"
	"encoding/json"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/cplab/cplab/lab/controller"
)

func Write(ctx context.Context, c *controller.Controller, current, desired *appsv1.Deployment) error {
	envoy := desired.Spec.Template.Spec.Containers[0]
	body, err := json.Marshal(map[string]any{
		"spec": map[string]any{
			"replicas": desired.Spec.Replicas,
			"template": map[string]any{"spec": map[string]any{
				"containers": []map[string]any{{"name": envoy.Name, "image": envoy.Image, "args": envoy.Args}},
			}},
		},
	})
	if err != nil {
		return err
	}
	_, err = c.Deployments(current.Namespace).Patch(ctx, current.Name, types.MergePatchType, body, metav1.PatchOptions{})
	return err
}
