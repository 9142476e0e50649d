package embedded

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// setDefaults fills in the few fields that kubectl and controllers take for granted.
func setDefaults(object runtime.Object) {
	if scaling, scalable := scalingOf(object); scalable {
		*scaling.wanted = cmp.Or(*scaling.wanted, new(int32(1)))
	}
	switch o := object.(type) {
	case *corev1.PersistentVolumeClaim:
		o.Status.Phase = cmp.Or(o.Status.Phase, corev1.ClaimPending)
	case *corev1.Pod:
		o.Status.Phase = cmp.Or(o.Status.Phase, corev1.PodPending)
	case *corev1.Namespace:
		o.Status.Phase = cmp.Or(o.Status.Phase, corev1.NamespaceActive)
		metav1.SetMetaDataLabel(&o.ObjectMeta, corev1.LabelMetadataName, o.Name)
	case *corev1.Service:
		o.Spec.Type = cmp.Or(o.Spec.Type, corev1.ServiceTypeClusterIP)
		for i := range o.Spec.Ports {
			o.Spec.Ports[i].Protocol = cmp.Or(o.Spec.Ports[i].Protocol, corev1.ProtocolTCP)
		}
	case *corev1.Secret:
		o.Type = cmp.Or(o.Type, corev1.SecretTypeOpaque)
		if o.Data == nil && len(o.StringData) > 0 {
			o.Data = map[string][]byte{}
		}
		for key, value := range o.StringData {
			o.Data[key] = []byte(value)
		}
		o.StringData = nil
	}
}
