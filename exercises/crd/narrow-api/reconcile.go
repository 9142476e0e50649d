// There is nothing to edit here. This is the controller behind the lesson's wide API.
//
// 这里没有需要修改的内容。这是本课那个“宽 API”背后的控制器。

package exercise

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

// Reconcile lays the user's spec.deployment over the controller's own Deployment.
func Reconcile(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	desired := c.DesiredDeployment(instance)
	if err := overlay(ctx, c, instance, &desired.Spec); err != nil {
		return errors.Join(err, c.ReportFailure(ctx, instance, "InvalidDeployment", err))
	}
	// Without its arguments Envoy has no configuration, so here the controller wins.
	for i := range desired.Spec.Template.Spec.Containers {
		if container := &desired.Spec.Template.Spec.Containers[i]; container.Name == "envoy" {
			container.Args = controller.EnvoyArgs(instance.Spec.Message)
		}
	}
	if err := write(ctx, c, instance, desired); err != nil {
		return fmt.Errorf("write the Deployment: %w", err)
	}
	return c.ConfirmApplied(ctx, instance)
}

// overlay reads the instance as JSON, since the course's Go type has no such field.
func overlay(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance, onto *appsv1.DeploymentSpec) error {
	body, err := c.GatewayInstances(instance.Namespace).GetClient().Get().
		Namespace(instance.Namespace).Resource(api.Resource.Resource).Name(instance.Name).DoRaw(ctx)
	if err != nil {
		return fmt.Errorf("read the instance: %w", err)
	}
	var wide struct {
		Spec struct {
			Deployment json.RawMessage `json:"deployment"`
		} `json:"spec"`
	}
	if err := json.Unmarshal(body, &wide); err != nil || wide.Spec.Deployment == nil {
		return err
	}
	// Dropping a field in silence would report as applied something that was not.
	decoder := json.NewDecoder(bytes.NewReader(wide.Spec.Deployment))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(onto); err != nil {
		return fmt.Errorf("spec.deployment: %w", err)
	}
	return nil
}

func write(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance, desired *appsv1.Deployment) error {
	deployments := c.Deployments(desired.Namespace)
	current, err := deployments.Get(ctx, desired.Name, metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err):
		_, err = deployments.Create(ctx, desired, metav1.CreateOptions{})
	case err != nil:
	case !metav1.IsControlledBy(current, instance):
		err = errors.New("it belongs to something else")
	case !equality.Semantic.DeepDerivative(desired.Spec, current.Spec):
		current.Spec = desired.Spec
		_, err = deployments.Update(ctx, current, metav1.UpdateOptions{})
	}
	return err
}
