// Does nothing.

package exercise

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/cplab/cplab/lab/controller"
)

func Write(context.Context, *controller.Controller, *appsv1.Deployment, *appsv1.Deployment) error {
	return nil
}
