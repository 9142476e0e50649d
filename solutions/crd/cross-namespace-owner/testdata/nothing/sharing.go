package exercise

import (
	"context"

	corev1 "k8s.io/api/core/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

func Acquire(context.Context, *controller.Controller, *api.GatewayInstance, *corev1.Secret) error {
	return nil
}

func Release(context.Context, *controller.Controller, *api.GatewayInstance, *corev1.Secret) error {
	return nil
}
