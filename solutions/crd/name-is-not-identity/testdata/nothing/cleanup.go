package exercise

import (
	"context"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

func RegistrationName(instance *api.GatewayInstance) string { return string(instance.UID) }

func DeleteDeployment(context.Context, *controller.Controller, *api.GatewayInstance) error {
	return nil
}
