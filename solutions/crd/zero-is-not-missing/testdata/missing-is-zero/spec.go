package exercise

type Spec struct {
	Replicas int32  `json:"replicas"`
	Message  string `json:"message"`
}

func (s Spec) DesiredReplicas() int32 { return s.Replicas }
