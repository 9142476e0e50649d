package exercise

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// contentTypeAnnotation holds, in v1alpha1, the field that only v1 has.
const contentTypeAnnotation = "lab.cplab.dev/content-type"

// Down converts to the old version. in is yours to change. Of the metadata, a
// conversion may change only the labels and the annotations.
func Down(in V1) (V1Alpha1, error) {
	out := V1Alpha1{ObjectMeta: in.ObjectMeta}
	out.Spec.Replicas = in.Spec.Replicas
	out.Spec.MinReady = in.Spec.MinReady
	out.Spec.Zone = in.Spec.Zone
	out.Spec.Message = in.Spec.Body
	if in.Spec.ContentType != nil {
		metav1.SetMetaDataAnnotation(&out.ObjectMeta, contentTypeAnnotation, *in.Spec.ContentType)
	}
	return out, nil
}

// Up converts to the new version.
func Up(in V1Alpha1) (V1, error) {
	out := V1{ObjectMeta: in.ObjectMeta}
	out.Spec.Replicas = in.Spec.Replicas
	out.Spec.MinReady = in.Spec.MinReady
	out.Spec.Zone = in.Spec.Zone
	out.Spec.Body = in.Spec.Message
	if contentType, carried := in.Annotations[contentTypeAnnotation]; carried {
		out.Spec.ContentType = &contentType
	}
	// A copy that stayed behind would bring the field back after a user had removed it.
	delete(out.Annotations, contentTypeAnnotation)
	return out, nil
}
