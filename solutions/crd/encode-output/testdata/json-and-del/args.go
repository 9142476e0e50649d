package exercise

import (
	"encoding/json"
	"github.com/cplab/cplab/lab/controller"
	"strings"
)

func EnvoyArgs(message string) []string {
	encoded, _ := json.Marshal(message)
	scalar := strings.NewReplacer("$", "$$", "\x7f", `\u007f`).Replace(string(encoded))
	return []string{"--config-yaml", controller.Bootstrap(scalar)}
}
