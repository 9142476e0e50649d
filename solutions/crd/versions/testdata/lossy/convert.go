// Drops contentType.

package exercise

func Down(in V1) (V1Alpha1, error) {
	out := V1Alpha1{ObjectMeta: in.ObjectMeta}
	out.Spec.Replicas = in.Spec.Replicas
	out.Spec.MinReady = in.Spec.MinReady
	out.Spec.Zone = in.Spec.Zone
	out.Spec.Message = in.Spec.Body
	return out, nil
}
func Up(in V1Alpha1) (V1, error) {
	out := V1{ObjectMeta: in.ObjectMeta}
	out.Spec.Replicas = in.Spec.Replicas
	out.Spec.MinReady = in.Spec.MinReady
	out.Spec.Zone = in.Spec.Zone
	out.Spec.Body = in.Spec.Message
	return out, nil
}
