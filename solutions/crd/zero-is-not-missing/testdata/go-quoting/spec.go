package exercise

import (
	"fmt"
)

type Spec struct {
	Replicas *int32 `json:"replicas,omitempty"`
	Message  string `json:"message"`
}

func (s Spec) DesiredReplicas() int32 {
	if s.Replicas == nil {
		return 1
	}
	return *s.Replicas
}

func (s Spec) MarshalJSON() ([]byte, error) {
	if s.Replicas == nil {
		return []byte(fmt.Sprintf(`{"message":%q}`, s.Message)), nil
	}
	return []byte(fmt.Sprintf(`{"replicas":%d,"message":%q}`, *s.Replicas, s.Message)), nil
}
