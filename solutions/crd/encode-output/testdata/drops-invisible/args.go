package exercise

import (
	"encoding/json"
	"regexp"
	"strings"

	"github.com/cplab/cplab/lab/controller"
)

func EnvoyArgs(message string) []string {
	scalar, _ := json.Marshal(regexp.MustCompile(`[\x{7f}-\x{9f}]`).ReplaceAllString(message, ""))
	return []string{"--config-yaml", strings.ReplaceAll(controller.Bootstrap(string(scalar)), "$", "$$")}
}
