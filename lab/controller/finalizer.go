package controller

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/cplab/cplab/lab/api"
)

// Finalizer keeps a deleted GatewayInstance in the API server until the
// controller has cleaned up after it.
const Finalizer = "lab.cplab.dev/cleanup"

// AddFinalizer makes sure that instance has the Finalizer. alive is false if it
// is too late for that, because the object is gone or is being deleted.
func (c *Controller) AddFinalizer(ctx context.Context, instance *api.GatewayInstance) (alive bool, err error) {
	if slices.Contains(instance.Finalizers, Finalizer) {
		return true, nil
	}
	// The cache may not yet show the previous round's write.
	latest, err := c.latest(ctx, instance)
	if err != nil || latest == nil || latest.DeletionTimestamp != nil {
		return false, err
	}
	if !slices.Contains(latest.Finalizers, Finalizer) {
		err = c.setFinalizers(ctx, latest, append(latest.Finalizers, Finalizer))
	}
	return err == nil, err
}

// RemoveFinalizer lets instance go. It leaves other controllers' finalizers.
func (c *Controller) RemoveFinalizer(ctx context.Context, instance *api.GatewayInstance) error {
	latest, err := c.latest(ctx, instance)
	if err != nil || latest == nil || !slices.Contains(latest.Finalizers, Finalizer) {
		return err
	}
	return c.setFinalizers(ctx, latest, slices.DeleteFunc(latest.Finalizers, func(name string) bool { return name == Finalizer }))
}

// setFinalizers patches, because an update would also send back the user's spec
// as these Go types happen to see it. The patch replaces the whole list, so it
// names the resourceVersion that the list was read at.
func (c *Controller) setFinalizers(ctx context.Context, latest *api.GatewayInstance, finalizers []string) error {
	type metadata struct {
		ResourceVersion string   `json:"resourceVersion"`
		Finalizers      []string `json:"finalizers"`
	}
	patch, err := json.Marshal(map[string]metadata{"metadata": {latest.ResourceVersion, finalizers}})
	if err != nil {
		return err
	}
	if _, err := c.GatewayInstances(latest.Namespace).Patch(ctx, latest.Name, types.MergePatchType, patch, metav1.PatchOptions{}); err != nil {
		return fmt.Errorf("set the finalizers: %w", err)
	}
	return nil
}
