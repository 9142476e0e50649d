// Applies all of the Deployment that it would create.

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
	desired.APIVersion, desired.Kind = "apps/v1", "Deployment"
	body, err := json.Marshal(desired)
	if err != nil {
		return err
	}
	_, err = c.Deployments(current.Namespace).Patch(ctx, current.Name, types.ApplyPatchType, body, metav1.PatchOptions{FieldManager: "gateway", Force: new(true)})
	return err
}
