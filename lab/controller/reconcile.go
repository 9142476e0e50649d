// Package controller is the reference GatewayInstance controller. Its steps are
// exported, so that an exercise can replace one and keep the others.
package controller

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/kube"
)

// Reconcile runs one round for instance: it applies the spec, then says so in
// status. It does not modify instance, which may belong to an informer's cache.
func Reconcile(ctx context.Context, client *kube.Client, instance *api.GatewayInstance) error {
	if err := ApplyDeployment(ctx, client, instance); err != nil {
		return fmt.Errorf("apply the Deployment: %w", err)
	}
	if err := ConfirmApplied(ctx, client, instance); err != nil {
		return fmt.Errorf("update status: %w", err)
	}
	return nil
}

// ConfirmApplied reports that applied's spec is in effect. It confirms nothing
// if the object has changed since: that change has queued a round of its own.
func ConfirmApplied(ctx context.Context, client *kube.Client, applied *api.GatewayInstance) error {
	instances := client.GatewayInstances(applied.Namespace)
	latest, err := instances.Get(ctx, applied.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	}
	if err != nil {
		return err
	}
	// A recreated object starts again at generation 1, so the UID counts too.
	if latest.UID != applied.UID || latest.Generation != applied.Generation {
		return nil
	}
	if !MarkApplied(&latest.Status, applied.Generation) {
		return nil
	}
	// latest carries the resourceVersion of the read above, so the server refuses
	// this write if the comparison has stopped being true in the meantime.
	_, err = instances.UpdateStatus(ctx, latest, metav1.UpdateOptions{})
	return err
}

// MarkApplied makes status say that generation was applied, and reports whether
// that changed anything.
func MarkApplied(status *api.GatewayInstanceStatus, generation int64) bool {
	changed := status.ObservedGeneration != generation
	status.ObservedGeneration = generation
	return meta.SetStatusCondition(&status.Conditions, metav1.Condition{
		Type:               api.ConditionApplied,
		Status:             metav1.ConditionTrue,
		ObservedGeneration: generation,
		Reason:             "DeploymentWritten",
		Message:            "The Deployment matches this generation of the spec.",
	}) || changed
}
