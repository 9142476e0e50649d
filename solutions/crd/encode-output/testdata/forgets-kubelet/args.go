package exercise

import (
	"encoding/json"

	"github.com/cplab/cplab/lab/controller"
)

func EnvoyArgs(message string) []string {
	scalar, _ := json.Marshal(message)
	return []string{"--config-yaml", controller.Bootstrap(string(scalar))}
}
