// Replaces the user's annotations with its own.

package exercise

const contentTypeAnnotation = "lab.cplab.dev/content-type"

func Down(in V1) (V1Alpha1, error) {
	out := V1Alpha1{ObjectMeta: in.ObjectMeta}
	out.Spec.Replicas = in.Spec.Replicas
	out.Spec.MinReady = in.Spec.MinReady
	out.Spec.Zone = in.Spec.Zone
	out.Spec.Message = in.Spec.Body
	if in.Spec.ContentType != nil {
		out.Annotations = map[string]string{contentTypeAnnotation: *in.Spec.ContentType}
	}
	return out, nil
}
func Up(in V1Alpha1) (V1, error) {
	out := V1{ObjectMeta: in.ObjectMeta}
	out.Spec.Replicas = in.Spec.Replicas
	out.Spec.MinReady = in.Spec.MinReady
	out.Spec.Zone = in.Spec.Zone
	out.Spec.Body = in.Spec.Message
	if contentType, carried := in.Annotations[contentTypeAnnotation]; carried {
		out.Spec.ContentType = &contentType
	}
	delete(out.Annotations, contentTypeAnnotation)
	return out, nil
}
