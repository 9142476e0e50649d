// Task: nobody can scale a gateway to zero. Make 0 mean 0, and a missing field
// mean one replica. A spec that is decoded and encoded again must not change.
//
// 任务：没有人能把网关缩容到零。请让 0 就表示 0，没填则表示一个副本。
// spec 经过解码再编码之后不能发生变化。

package exercise

// Spec is what the user wants. The controller decodes the server's JSON into it,
// and encodes it again when it updates the object.
type Spec struct {
	Replicas int32  `json:"replicas,omitempty"`
	Message  string `json:"message"`
}

// DesiredReplicas returns how many Pods to run.
func (s Spec) DesiredReplicas() int32 {
	if s.Replicas == 0 { // not given
		return 1
	}
	return s.Replicas
}
