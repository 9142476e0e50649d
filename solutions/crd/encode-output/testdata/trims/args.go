package exercise

import (
	"encoding/json"
	"strings"

	"github.com/cplab/cplab/lab/controller"
)

func EnvoyArgs(message string) []string {
	scalar, _ := json.Marshal(strings.TrimSpace(message))
	return []string{"--config-yaml", strings.ReplaceAll(controller.Bootstrap(string(scalar)), "$", "$$")}
}
