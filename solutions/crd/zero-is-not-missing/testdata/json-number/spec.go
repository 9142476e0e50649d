package exercise

import "encoding/json"

type Spec struct {
	Replicas json.Number `json:"replicas,omitempty"`
	Message  string      `json:"message"`
}

func (s Spec) DesiredReplicas() int32 {
	if replicas, err := s.Replicas.Int64(); err == nil {
		return int32(replicas)
	}
	return 1
}
