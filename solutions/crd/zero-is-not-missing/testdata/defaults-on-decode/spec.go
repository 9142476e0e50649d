package exercise

import "encoding/json"

type Spec struct {
	Replicas int32  `json:"replicas"`
	Message  string `json:"message"`
}

func (s *Spec) UnmarshalJSON(data []byte) error {
	type plain Spec
	s.Replicas = 1
	return json.Unmarshal(data, (*plain)(s))
}

func (s Spec) DesiredReplicas() int32 { return s.Replicas }
