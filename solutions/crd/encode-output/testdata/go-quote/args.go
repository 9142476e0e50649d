package exercise

import (
	"strconv"
	"strings"

	"github.com/cplab/cplab/lab/controller"
)

func EnvoyArgs(message string) []string {
	return []string{"--config-yaml", controller.Bootstrap(strings.ReplaceAll(strconv.QuoteToASCII(message), "$", `\x24`))}
}
