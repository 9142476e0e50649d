package exercise

import (
	"encoding/json"
	"strings"

	"github.com/cplab/cplab/lab/controller"
)

// EnvoyArgs returns the container arguments of an Envoy that answers every
// request with message.
func EnvoyArgs(message string) []string {
	// For the last reader, Envoy: a JSON string is a YAML scalar.
	scalar, _ := json.Marshal(message) // a string always encodes
	// For the first reader, the kubelet: it turns $$ into $, and looks no further.
	return []string{"--config-yaml", strings.ReplaceAll(controller.Bootstrap(string(scalar)), "$", "$$")}
}
