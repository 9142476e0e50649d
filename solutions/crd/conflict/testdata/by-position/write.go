// Patches by position, with no test.

package exercise

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/cplab/cplab/lab/controller"
)

func Write(ctx context.Context, c *controller.Controller, current, desired *appsv1.Deployment) error {
	type operation struct {
		Op    string `json:"op"`
		Path  string `json:"path"`
		Value any    `json:"value"`
	}
	const containers = "/spec/template/spec/containers/"
	envoy := desired.Spec.Template.Spec.Containers[0]
	operations := []operation{{"add", "/spec/replicas", desired.Spec.Replicas}}
	if i := slices.IndexFunc(current.Spec.Template.Spec.Containers, func(other corev1.Container) bool { return other.Name == envoy.Name }); i < 0 {
		operations = append(operations, operation{"add", containers + "-", envoy})
	} else {
		at := fmt.Sprint(containers, i)
		operations = append(operations, operation{"add", at + "/image", envoy.Image}, operation{"add", at + "/args", envoy.Args})
	}
	body, err := json.Marshal(operations)
	if err != nil {
		return err
	}
	_, err = c.Deployments(current.Namespace).Patch(ctx, current.Name, types.JSONPatchType, body, metav1.PatchOptions{})
	return err
}
