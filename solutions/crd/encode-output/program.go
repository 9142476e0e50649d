// Package exercise puts a GatewayInstance's message into Envoy's arguments.
package exercise

import (
	"context"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
	"github.com/cplab/cplab/lab/controllerhost"
	"github.com/cplab/cplab/lab/host"
)

// Program hands the exercise to the lab. A check uses its own copy of this file.
func Program() host.Program {
	return controllerhost.Program(controllerhost.Hooks{Reconcile: reconcile})
}

func reconcile(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	desired := c.DesiredDeployment(instance)
	desired.Spec.Template.Spec.Containers[0].Args = EnvoyArgs(instance.Spec.Message)
	if err := c.EnsureDeployment(ctx, instance, desired); err != nil {
		return err
	}
	return c.ConfirmApplied(ctx, instance)
}
