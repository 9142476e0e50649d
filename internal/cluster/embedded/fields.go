package embedded

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
)

// attributes returns what label and field selectors can match in an object.
func attributes(object runtime.Object) (labels.Set, fields.Set, error) {
	set := fields.Set{}
	switch o := object.(type) {
	case *corev1.Pod:
		set = fields.Set{"spec.nodeName": o.Spec.NodeName, "status.phase": string(o.Status.Phase)}
	case *corev1.Secret:
		set = fields.Set{"type": string(o.Type)}
	case *corev1.Event:
		about := o.InvolvedObject
		set = fields.Set{
			"involvedObject.kind": about.Kind, "involvedObject.namespace": about.Namespace, "involvedObject.name": about.Name,
			"involvedObject.uid": string(about.UID), "reason": o.Reason, "type": o.Type,
		}
	}
	metadata := object.(metav1.Object)
	set["metadata.name"], set["metadata.namespace"] = metadata.GetName(), metadata.GetNamespace()
	return metadata.GetLabels(), set, nil
}

// allowFields lets a field selector name any of the attributes of example's kind.
func allowFields(example runtime.Object) runtime.FieldLabelConversionFunc {
	_, known, _ := attributes(example)
	return func(field, value string) (string, string, error) {
		if stored := strings.Replace(field, "regarding.", "involvedObject.", 1); known.Has(stored) {
			return stored, value, nil
		}
		return runtime.DefaultMetaV1FieldSelectorConversion(field, value)
	}
}
