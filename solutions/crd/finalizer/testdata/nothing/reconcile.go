// Does nothing.

package exercise

import (
	"context"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

func Reconcile(context.Context, *controller.Controller, *api.GatewayInstance) error { return nil }
