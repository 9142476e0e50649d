package main

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Kettle has a ConfigMap of its own, and may stand on a shelf: a ConfigMap that kettles share.
type Kettle struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec struct {
		Litres int    `json:"litres"`
		Shelf  string `json:"shelf,omitempty"`
	} `json:"spec"`
	Status struct {
		ObservedGeneration int64              `json:"observedGeneration,omitempty"`
		CheckedAt          string             `json:"checkedAt,omitempty"`
		Conditions         []metav1.Condition `json:"conditions,omitempty"`
	} `json:"status"`
}

// KettleList is a list of Kettles.
type KettleList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`

	Items []Kettle `json:"items"`
}

// DeepCopyObject implements runtime.Object.
func (k *Kettle) DeepCopyObject() runtime.Object {
	out := *k
	out.ObjectMeta, out.Status.Conditions = *k.DeepCopy(), slices.Clone(k.Status.Conditions)
	return &out
}

// DeepCopyObject implements runtime.Object.
func (l *KettleList) DeepCopyObject() runtime.Object {
	out := &KettleList{TypeMeta: l.TypeMeta, ListMeta: *l.DeepCopy()}
	for _, item := range l.Items {
		out.Items = append(out.Items, *item.DeepCopyObject().(*Kettle))
	}
	return out
}

func addToScheme(scheme *runtime.Scheme) error {
	version := schema.GroupVersion{Group: "field.test", Version: "v1"}
	scheme.AddKnownTypes(version, &Kettle{}, &KettleList{})
	metav1.AddToGroupVersion(scheme, version)
	return nil
}
