package controller

import (
	"reflect"
	"slices"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
)

func TestMarkApplied(t *testing.T) {
	applied := func(generation int64) (status api.GatewayInstanceStatus) {
		MarkApplied(&status, generation)
		return status
	}
	failed := applied(7)
	failed.Conditions[0].Status = metav1.ConditionFalse
	for name, test := range map[string]struct {
		status  api.GatewayInstanceStatus
		changed bool
	}{
		"a new object":           {api.GatewayInstanceStatus{}, true},
		"an earlier generation":  {applied(6), true},
		"a round that failed":    {failed, true},
		"the number alone":       {api.GatewayInstanceStatus{ObservedGeneration: 7}, true},
		"what it already claims": {applied(7), false},
	} {
		changed := MarkApplied(&test.status, 7)
		condition := meta.FindStatusCondition(test.status.Conditions, api.ConditionApplied)
		if changed != test.changed || test.status.ObservedGeneration != 7 || condition.ObservedGeneration != 7 || condition.Status != metav1.ConditionTrue {
			t.Errorf("%s: changed is %t, and status %+v", name, changed, test.status)
		}
	}
}

func TestOnlyOwnedFieldsAreSet(t *testing.T) {
	instance := &api.GatewayInstance{Spec: api.GatewayInstanceSpec{Replicas: 0, Message: "new"}}
	desired := (&Controller{Image: "envoy:new"}).DesiredDeployment(instance)
	envoy := desired.Spec.Template.Spec.Containers[0]
	sidecar := corev1.Container{Name: "sidecar", Image: "other"}
	old := corev1.Container{Name: envoy.Name, Image: "envoy:old", Args: EnvoyArgs("old"), WorkingDir: "/kept"}
	updated := envoy
	updated.WorkingDir = old.WorkingDir

	deployment := func(replicas int32, containers []corev1.Container) *appsv1.Deployment {
		d := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"team": "red"}}}
		d.Spec.Replicas, d.Spec.Template.Spec.Containers = &replicas, slices.Clone(containers)
		return d
	}
	for name, test := range map[string]struct{ before, after []corev1.Container }{
		"alone":           {[]corev1.Container{old}, []corev1.Container{updated}},
		"after a sidecar": {[]corev1.Container{sidecar, old}, []corev1.Container{sidecar, updated}},
		"removed":         {[]corev1.Container{sidecar}, []corev1.Container{sidecar, envoy}},
	} {
		current := deployment(3, test.before)
		if got := withOwnedFields(current, desired); !reflect.DeepEqual(got, deployment(0, test.after)) {
			t.Errorf("%s: got %+v", name, got)
		}
		if !reflect.DeepEqual(current, deployment(3, test.before)) {
			t.Errorf("%s: the Deployment that was read has been changed", name)
		}
	}
}
