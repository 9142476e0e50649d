package main

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// report says in status whether instance's spec is in effect. instance must be the copy that the
// round worked on: the server then refuses the write if the object has changed since.
func (r *reconciler) report(ctx context.Context, instance *GatewayInstance, applied bool) error {
	// The message leaves the error out. Each new wording would be a write, and so a round with no back-off.
	condition := metav1.Condition{
		Type: "Applied", Status: metav1.ConditionFalse, ObservedGeneration: instance.Generation,
		Reason: "Retrying", Message: "The operator's log says what failed.",
	}
	reported := instance.DeepCopy()
	if applied {
		condition.Status, condition.Reason, condition.Message = metav1.ConditionTrue, "InEffect", ""
		reported.Status.ObservedGeneration = instance.Generation
	}
	meta.SetStatusCondition(&reported.Status.Conditions, condition)
	return r.Status().Update(ctx, reported)
}
