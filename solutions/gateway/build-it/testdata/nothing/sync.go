package exercise

import (
	"context"

	"github.com/cplab/cplab/lab/gatewayhost"
)

func Sync(context.Context, *gatewayhost.Plane, string) error { return nil }
