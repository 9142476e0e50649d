// Package exercise reconciles GatewayInstances whose replicas field is optional.
package exercise

import (
	"context"
	"encoding/json"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
	"github.com/cplab/cplab/lab/controllerhost"
	"github.com/cplab/cplab/lab/host"
)

// Program hands the exercise to the lab. A check uses its own copy of this file.
func Program() host.Program {
	return controllerhost.Program(controllerhost.Hooks{Reconcile: reconcile})
}

// gatewayInstance is api.GatewayInstance with the exercise's Spec.
type gatewayInstance struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec Spec `json:"spec"`
}

func reconcile(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	if instance.Labels["controller"] == "stock" {
		return applyAndConfirm(ctx, c, instance)
	}
	at := func(request *rest.Request) *rest.Request {
		return request.Namespace(instance.Namespace).Resource(api.Resource.Resource).Name(instance.Name)
	}

	body, err := at(c.RESTClient().Get()).DoRaw(ctx)
	if apierrors.IsNotFound(err) {
		return nil
	}
	if err != nil {
		return err
	}
	var stored gatewayInstance
	if err := json.Unmarshal(body, &stored); err != nil {
		return fmt.Errorf("decode the instance: %w", err)
	}

	if !metav1.HasLabel(stored.ObjectMeta, "controller") {
		metav1.SetMetaDataLabel(&stored.ObjectMeta, "controller", "exercise")
		if body, err = json.Marshal(&stored); err != nil {
			return fmt.Errorf("encode the instance: %w", err)
		}
		// This write queues the round that does the rest.
		return at(c.RESTClient().Put()).Body(body).Do(ctx).Error()
	}
	return applyAndConfirm(ctx, c, &api.GatewayInstance{
		ObjectMeta: stored.ObjectMeta,
		Spec:       api.GatewayInstanceSpec{Replicas: stored.Spec.DesiredReplicas(), Message: stored.Spec.Message},
	})
}

func applyAndConfirm(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	if err := c.ApplyDeployment(ctx, instance); err != nil {
		return err
	}
	return c.ConfirmApplied(ctx, instance)
}
