package exercise

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/cplab/cplab/lab/controller"
)

// notKeptByYAML matches the few invisible characters that JSON may leave raw in a
// string, but that YAML forbids or reads as a line break.
var notKeptByYAML = regexp.MustCompile(`[\x{7f}-\x{9f}\x{feff}\x{fffe}\x{ffff}]`)

// EnvoyArgs returns the container arguments of an Envoy that answers every
// request with message.
func EnvoyArgs(message string) []string {
	// For the last reader, Envoy: a JSON string is a YAML scalar.
	encoded, _ := json.Marshal(message) // a string always encodes
	scalar := notKeptByYAML.ReplaceAllStringFunc(string(encoded), func(character string) string {
		return fmt.Sprintf(`\u%04x`, []rune(character)[0])
	})
	// For the first reader, the kubelet: it turns $$ into $, and looks no further.
	return []string{"--config-yaml", strings.ReplaceAll(controller.Bootstrap(scalar), "$", "$$")}
}
