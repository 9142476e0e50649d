// Package api holds the Go types of the GatewayInstance resource. The schema,
// with its bounds and defaults, is in lab/crd.yaml and is not repeated here.
package api

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

var (
	// GroupVersion is the API group and version of GatewayInstance.
	GroupVersion = schema.GroupVersion{Group: "lab.cplab.dev", Version: "v1alpha1"}
	// Kind identifies a GatewayInstance in an owner reference.
	Kind = GroupVersion.WithKind("GatewayInstance")
	// Resource identifies GatewayInstances in a URL.
	Resource = GroupVersion.WithResource("gatewayinstances")
)

// ConditionApplied is true once the Deployment has been written for the
// condition's ObservedGeneration, and false if the round failed. It does not say
// that any Pod is running.
const ConditionApplied = "Applied"

// GatewayInstance is an Envoy that answers every request with one message.
type GatewayInstance struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   GatewayInstanceSpec   `json:"spec"`
	Status GatewayInstanceStatus `json:"status,omitzero"`
}

// GatewayInstanceSpec is what the user wants.
type GatewayInstanceSpec struct {
	// Replicas has no omitempty: zero is a value that users ask for.
	Replicas int32 `json:"replicas"`
	// Message has no omitempty either. The server has defaulted it by the time
	// it is read, and writing "" back as absent would default it a second time.
	Message string `json:"message"`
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
