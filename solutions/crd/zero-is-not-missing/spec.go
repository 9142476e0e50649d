package exercise

// Spec is what the user wants. The controller decodes the server's JSON into it,
// and encodes it again when it updates the object.
type Spec struct {
	// Replicas is nil if the user left it out. omitempty drops only that nil, so
	// both a missing field and a 0 are written back as they came.
	Replicas *int32 `json:"replicas,omitempty"`
	Message  string `json:"message"`
}

// DesiredReplicas returns how many Pods to run.
func (s Spec) DesiredReplicas() int32 {
	if s.Replicas == nil {
		return 1
	}
	return *s.Replicas
}
