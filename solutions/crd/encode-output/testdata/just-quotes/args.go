package exercise

import (
	"github.com/cplab/cplab/lab/controller"
)

func EnvoyArgs(message string) []string {
	return []string{"--config-yaml", controller.Bootstrap(`"` + message + `"`)}
}
