// Package controller is the reference GatewayInstance controller. Its steps are
// exported, so that an exercise can replace one and keep the others.
//
// No method modifies the instance that it is given, which may belong to an
// informer's cache, and none writes anything if nothing differs.
package controller

import (
	"context"
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/kube"
	"github.com/cplab/cplab/lab/registry"
)

// Controller holds what a round needs. It remembers nothing between rounds.
type Controller struct {
	*kube.Client
	Registry *registry.Client
	// Image is the container image of every gateway, such as DefaultImage.
	Image string
}

// Reconcile runs one round for instance: it applies the spec, then says so in
// status. If it returns an error, the caller should retry with back-off.
func (c *Controller) Reconcile(ctx context.Context, instance *api.GatewayInstance) error {
	if instance.DeletionTimestamp != nil {
		return c.finalize(ctx, instance)
	}
	// The finalizer comes first: a crash must never leave a registration behind
	// an object that can vanish without it.
	alive, err := c.AddFinalizer(ctx, instance)
	if err != nil || !alive {
		return err
	}
	if err := c.ApplyDeployment(ctx, instance); err != nil {
		err = fmt.Errorf("apply the Deployment: %w", err)
		return errors.Join(err, c.ReportFailure(ctx, instance, "DeploymentFailed", err))
	}
	if err := c.Register(ctx, instance, RegistrationName(instance)); err != nil {
		return errors.Join(err, c.ReportFailure(ctx, instance, "RegistrationFailed", err))
	}
	return c.ConfirmApplied(ctx, instance)
}

// finalize removes what the garbage collector cannot. The Deployment has an
// owner reference, so it is left to the collector.
func (c *Controller) finalize(ctx context.Context, instance *api.GatewayInstance) error {
	if err := c.Registry.Remove(ctx, RegistrationName(instance)); err != nil {
		return err
	}
	return c.RemoveFinalizer(ctx, instance)
}

// latest reads instance from the server. It returns nil if the object is gone,
// even if another has taken its name.
func (c *Controller) latest(ctx context.Context, instance *api.GatewayInstance) (*api.GatewayInstance, error) {
	latest, err := c.GatewayInstances(instance.Namespace).Get(ctx, instance.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("read the instance again: %w", err)
	}
	if latest.UID != instance.UID {
		return nil, nil
	}
	return latest, nil
}
