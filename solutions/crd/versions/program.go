// Package exercise converts GatewayInstances between two versions.
package exercise

import (
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/cplab/cplab/lab/conversionhost"
	"github.com/cplab/cplab/lab/host"
)

// V1Alpha1 is a GatewayInstance in the old version.
type V1Alpha1 struct {
	metav1.ObjectMeta `json:"metadata"`

	Spec V1Alpha1Spec `json:"spec,omitzero"`
}

// V1Alpha1Spec has nil for each field that is absent.
type V1Alpha1Spec struct {
	Replicas *int32  `json:"replicas,omitempty"`
	MinReady *int32  `json:"minReady,omitempty"`
	Zone     *string `json:"zone,omitempty"`
	Message  *string `json:"message,omitempty"`
}

// V1 is a GatewayInstance in the new version.
type V1 struct {
	metav1.ObjectMeta `json:"metadata"`

	Spec V1Spec `json:"spec,omitzero"`
}

// V1Spec has Body in place of Message, and ContentType is new.
type V1Spec struct {
	Replicas    *int32  `json:"replicas,omitempty"`
	MinReady    *int32  `json:"minReady,omitempty"`
	Zone        *string `json:"zone,omitempty"`
	Body        *string `json:"body,omitempty"`
	ContentType *string `json:"contentType,omitempty"`
}

// Program hands the exercise to the lab. A check uses its own copy of this file.
func Program() host.Program {
	return conversionhost.Program(conversionhost.Hooks{Convert: convert})
}

func convert(object *unstructured.Unstructured, apiVersion string) error {
	switch apiVersion {
	case "lab.cplab.dev/v1":
		return through(Up, object)
	case "lab.cplab.dev/v1alpha1":
		return through(Down, object)
	}
	return fmt.Errorf("no conversion leads to %s", apiVersion)
}

// through replaces object with what a typed conversion makes of it.
func through[From, To any](conversion func(From) (To, error), object *unstructured.Unstructured) error {
	var in From
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &in); err != nil {
		return err
	}
	out, err := conversion(in)
	if err != nil {
		return err
	}
	kind := object.GetKind()
	if object.Object, err = runtime.DefaultUnstructuredConverter.ToUnstructured(&out); err != nil {
		return err
	}
	object.SetKind(kind)
	return nil
}
