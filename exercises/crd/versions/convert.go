// Task: an old client's write erases contentType. Make the round trip lose nothing:
// Up(Down(x)) must be exactly x, with its labels and annotations, and an old client's
// edits in between must stand. The v1alpha1 object must carry all that is needed,
// since another process may convert it back. The types are in program.go.
//
// 任务：旧客户端的写入会抹掉 contentType。请让往返转换不丢任何东西：Up(Down(x))
// 必须和 x 完全一样，包括标签和注解；旧客户端在这期间做的修改也必须保留。
// 所需的信息都要由 v1alpha1 对象自己带着，因为把它转回来的可能是另一个进程。
// 类型定义在 program.go 里。

package exercise

// Down converts to the old version. in is yours to change. Of the metadata, a
// conversion may change only the labels and the annotations.
func Down(in V1) (V1Alpha1, error) {
	out := V1Alpha1{ObjectMeta: in.ObjectMeta}
	out.Spec.Replicas = in.Spec.Replicas
	out.Spec.MinReady = in.Spec.MinReady
	out.Spec.Zone = in.Spec.Zone
	out.Spec.Message = in.Spec.Body
	return out, nil
}

// Up converts to the new version.
func Up(in V1Alpha1) (V1, error) {
	out := V1{ObjectMeta: in.ObjectMeta}
	out.Spec.Replicas = in.Spec.Replicas
	out.Spec.MinReady = in.Spec.MinReady
	out.Spec.Zone = in.Spec.Zone
	out.Spec.Body = in.Spec.Message
	return out, nil
}
