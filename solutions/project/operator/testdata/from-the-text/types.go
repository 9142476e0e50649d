package main

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// This file is given. It is crd.yaml in Go, with the methods that a code generator would add.

// GroupVersion is the API group and version of GatewayInstance.
var GroupVersion = schema.GroupVersion{Group: "lab.cplab.dev", Version: "v1alpha1"}

// InstanceKind identifies a GatewayInstance in an owner reference.
var InstanceKind = GroupVersion.WithKind("GatewayInstance")

// GatewayInstance is an Envoy that answers every request with one message.
type GatewayInstance struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   GatewayInstanceSpec   `json:"spec"`
	Status GatewayInstanceStatus `json:"status,omitzero"`
}

// GatewayInstanceSpec is what the user wants. Neither field has omitempty, since 0 and "" are
// values that users ask for.
type GatewayInstanceSpec struct {
	Replicas int32  `json:"replicas"`
	Message  string `json:"message"`
}

// GatewayInstanceStatus is what the controller has done about it.
type GatewayInstanceStatus struct {
	// ObservedGeneration is the generation of the spec that was last applied.
	ObservedGeneration int64              `json:"observedGeneration,omitempty"`
	Conditions         []metav1.Condition `json:"conditions,omitempty"`
}

// GatewayInstanceList is the reply to a list request.
type GatewayInstanceList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []GatewayInstance `json:"items"`
}

// AddToScheme registers the types, so that clients can decode them.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, &GatewayInstance{}, &GatewayInstanceList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}

// DeepCopy returns a copy that shares no memory with the original.
func (in *GatewayInstance) DeepCopy() *GatewayInstance {
	out := *in
	out.ObjectMeta = *in.ObjectMeta.DeepCopy()
	out.Status.Conditions = slices.Clone(in.Status.Conditions)
	return &out
}

// DeepCopyObject implements runtime.Object.
func (in *GatewayInstance) DeepCopyObject() runtime.Object { return in.DeepCopy() }

// DeepCopyObject implements runtime.Object.
func (in *GatewayInstanceList) DeepCopyObject() runtime.Object {
	out := &GatewayInstanceList{TypeMeta: in.TypeMeta, ListMeta: *in.DeepCopy()}
	for i := range in.Items {
		out.Items = append(out.Items, *in.Items[i].DeepCopy())
	}
	return out
}
