// Restores the body together with its type.

package exercise

import (
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const specAnnotation = "lab.cplab.dev/v1-spec"

func Down(in V1) (V1Alpha1, error) {
	out := V1Alpha1{ObjectMeta: in.ObjectMeta}
	out.Spec.Replicas = in.Spec.Replicas
	out.Spec.MinReady = in.Spec.MinReady
	out.Spec.Zone = in.Spec.Zone
	out.Spec.Message = in.Spec.Body
	spec, err := json.Marshal(in.Spec)
	if err != nil {
		return out, err
	}
	metav1.SetMetaDataAnnotation(&out.ObjectMeta, specAnnotation, string(spec))
	return out, nil
}
func Up(in V1Alpha1) (V1, error) {
	out := V1{ObjectMeta: in.ObjectMeta}
	out.Spec.Replicas = in.Spec.Replicas
	out.Spec.MinReady = in.Spec.MinReady
	out.Spec.Zone = in.Spec.Zone
	out.Spec.Body = in.Spec.Message
	if saved, carried := in.Annotations[specAnnotation]; carried {
		var spec V1Spec
		if err := json.Unmarshal([]byte(saved), &spec); err != nil {
			return out, err
		}
		if spec.ContentType != nil {
			out.Spec.Body, out.Spec.ContentType = spec.Body, spec.ContentType
		}
	}
	delete(out.Annotations, specAnnotation)
	return out, nil
}
