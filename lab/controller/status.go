package controller

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
)

// ConfirmApplied reports that applied's spec is in effect. It confirms nothing
// if the object has changed since: that change has queued a round of its own.
func (c *Controller) ConfirmApplied(ctx context.Context, applied *api.GatewayInstance) error {
	return c.updateStatus(ctx, applied, func(status *api.GatewayInstanceStatus) bool {
		return MarkApplied(status, applied.Generation)
	})
}

// ReportFailure says in the Applied condition why instance's spec is not in
// effect. reason is one CamelCase word. observedGeneration stays as it is.
func (c *Controller) ReportFailure(ctx context.Context, instance *api.GatewayInstance, reason string, cause error) error {
	return c.updateStatus(ctx, instance, func(status *api.GatewayInstanceStatus) bool {
		// A write of status starts a round at once. If each new wording of one
		// failure were written, those rounds would defeat the back-off.
		if old := meta.FindStatusCondition(status.Conditions, api.ConditionApplied); old != nil &&
			old.Reason == reason && old.ObservedGeneration == instance.Generation {
			return false
		}
		return meta.SetStatusCondition(&status.Conditions, metav1.Condition{
			Type:               api.ConditionApplied,
			Status:             metav1.ConditionFalse,
			ObservedGeneration: instance.Generation,
			Reason:             reason,
			Message:            cause.Error(),
		})
	})
}

// updateStatus writes what change does to status, provided that the object is
// still the one that this round worked on, at the same generation.
func (c *Controller) updateStatus(ctx context.Context, instance *api.GatewayInstance, change func(*api.GatewayInstanceStatus) bool) error {
	latest, err := c.latest(ctx, instance)
	if err != nil || latest == nil || latest.Generation != instance.Generation || !change(&latest.Status) {
		return err
	}
	// latest carries the resourceVersion of the read above, so the server refuses
	// this write if the comparison has stopped being true in the meantime.
	if _, err := c.GatewayInstances(latest.Namespace).UpdateStatus(ctx, latest, metav1.UpdateOptions{}); err != nil {
		return fmt.Errorf("update status: %w", err)
	}
	return nil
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
