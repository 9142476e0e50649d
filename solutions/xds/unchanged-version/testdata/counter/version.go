package exercise

import (
	"strconv"

	"github.com/cplab/cplab/lab/xdshost"
)

var published int

func Version(xdshost.Resources) (string, error) {
	published++
	return "release-17." + strconv.Itoa(published), nil
}
