package exercise

type Spec struct {
	Replicas *int32 `json:"replicas,omitempty"`
	Message  string `json:"message,omitempty"`
}

func (s Spec) DesiredReplicas() int32 {
	if s.Replicas == nil {
		return 1
	}
	return *s.Replicas
}
