// Package controllers reads from a cluster's objects whether Kubernetes' own controllers are done.
package controllers

import (
	"iter"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/cplab/cplab/internal/base/i18n"
)

// Objects yields the unstructured objects of a resource, given its plural name, and perhaps its group.
type Objects func(resource string) iter.Seq2[string, metav1.Object]

// collected is the built-in kinds that the lab follows, with their plural names.
var collected = map[schema.GroupKind]string{
	{Kind: "Pod"}: "pods", {Kind: "Service"}: "services", {Kind: "ConfigMap"}: "configmaps", {Kind: "Secret"}: "secrets",
	{Kind: "ResourceQuota"}: "resourcequotas", {Group: "apps", Kind: "Deployment"}: "deployments",
}

// Unsettled says what Kubernetes' own controllers have yet to do, or returns "".
// They pass no gate, so it is read from the objects: each is at rest once its
// controller would write nothing more.
func Unsettled(objects Objects) string {
	for key, object := range objects("deployments") {
		if object.GetDeletionTimestamp() == nil && !deploymentRests(as[appsv1.Deployment](object)) {
			return i18n.T("Kubernetes has not finished with the Deployment %s", key)
		}
	}
	for key, object := range objects("resourcequotas") {
		if quota := as[corev1.ResourceQuota](object); !equality.Semantic.DeepEqual(quota.Spec.Hard, quota.Status.Hard) {
			return i18n.T("the quota %s is not in force yet", key)
		}
	}
	if key := garbage(objects); key != "" {
		return i18n.T("the garbage collector has not yet reached %s", key)
	}
	return ""
}

func as[T any](object metav1.Object) *T {
	typed := new(T)
	_ = runtime.DefaultUnstructuredConverter.FromUnstructured(object.(*unstructured.Unstructured).Object, typed) // the server has validated it
	return typed
}

// deploymentRests reports whether a rollout is complete, or can go no further
// until some Pod becomes ready.
func deploymentRests(d *appsv1.Deployment) bool {
	status, desired := d.Status, *d.Spec.Replicas
	refused := slices.ContainsFunc(status.Conditions, func(c appsv1.DeploymentCondition) bool { return c.Type == appsv1.DeploymentReplicaFailure })
	old := status.Replicas - status.UpdatedReplicas
	switch {
	case status.ObservedGeneration < d.Generation:
		return false
	case refused || d.Spec.Paused:
		return true
	case status.UnavailableReplicas != status.Replicas-status.AvailableReplicas:
		return false // a ReplicaSet does not have the number of Pods that it wants
	case status.TerminatingReplicas != nil && *status.TerminatingReplicas > 0:
		return false
	case old == 0:
		return status.UpdatedReplicas == desired
	case d.Spec.Strategy.RollingUpdate == nil || desired == 0:
		return false
	}
	rolling := d.Spec.Strategy.RollingUpdate
	surge, _ := intstr.GetScaledValueFromIntOrPercent(rolling.MaxSurge, int(desired), true)
	spare, _ := intstr.GetScaledValueFromIntOrPercent(rolling.MaxUnavailable, int(desired), false)
	if surge == 0 {
		spare = max(spare, 1)
	}
	canGrow := status.UpdatedReplicas < desired && status.Replicas < desired+int32(surge)
	canShrink := status.UpdatedReplicas > desired || old > desired-int32(spare)
	return !canGrow && !canShrink
}

// garbage names an object that the collector is going to delete or release.
func garbage(objects Objects) string {
	resources := maps.Clone(collected)
	for _, object := range objects("customresourcedefinitions") {
		field := func(path ...string) string {
			value, _, _ := unstructured.NestedString(object.(*unstructured.Unstructured).Object, path...)
			return value
		}
		resources[schema.GroupKind{Group: field("spec", "group"), Kind: field("spec", "names", "kind")}] = object.GetName()
	}
	byUID := map[types.UID]metav1.Object{}
	for _, plural := range resources {
		for _, object := range objects(plural) {
			byUID[object.GetUID()] = object
		}
	}
	for _, object := range byUID {
		holds := func(reference metav1.OwnerReference) bool {
			owner := byUID[reference.UID]
			if resources[schema.FromAPIVersionAndKind(reference.APIVersion, reference.Kind).GroupKind()] == "" {
				return true // of a kind that the lab cannot see
			}
			return owner != nil && (owner.GetNamespace() == "" || owner.GetNamespace() == object.GetNamespace()) && !dyingWith(owner, metav1.FinalizerDeleteDependents)
		}
		owners := object.GetOwnerReferences()
		orphaned := len(owners) > 0 && !slices.ContainsFunc(owners, holds) && object.GetNamespace() != ""
		if orphaned && object.GetDeletionTimestamp() == nil || dyingWith(object, metav1.FinalizerOrphanDependents) {
			return object.GetName()
		}
	}
	return ""
}

func dyingWith(object metav1.Object, finalizer string) bool {
	return object.GetDeletionTimestamp() != nil && slices.Contains(object.GetFinalizers(), finalizer)
}
