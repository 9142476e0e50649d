package exercise

import (
	"fmt"
	"strings"

	"github.com/cplab/cplab/lab/controller"
)

func EnvoyArgs(message string) []string {
	var scalar strings.Builder
	for _, b := range []byte(message) {
		fmt.Fprintf(&scalar, `\x%02x`, b)
	}
	return []string{"--config-yaml", controller.Bootstrap(`"` + scalar.String() + `"`)}
}
