package exercise

import (
	"context"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/kube"
)

func Reconcile(context.Context, *kube.Client, *api.GatewayInstance) error { return nil }
