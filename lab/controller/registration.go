package controller

import (
	"context"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/registry"
)

// RegistrationName is instance's name in the registry. A Kubernetes name can be
// used again and a UID cannot, so no late clean-up can hit a successor.
func RegistrationName(instance *api.GatewayInstance) string {
	return "gateway-" + string(instance.UID)
}

// Register makes sure that the registry has instance under name.
func (c *Controller) Register(ctx context.Context, instance *api.GatewayInstance, name string) error {
	desired := registry.Entry{Instance: instance.Namespace + "/" + instance.Name, UID: string(instance.UID)}
	current, _, err := c.Registry.Get(ctx, name)
	if err != nil || current == desired {
		return err
	}
	return c.Registry.Put(ctx, name, desired)
}
