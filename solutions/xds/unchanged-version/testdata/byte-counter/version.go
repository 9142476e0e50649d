package exercise

import (
	"fmt"

	"github.com/cplab/cplab/lab/xdshost"
)

var n uint8

func Version(xdshost.Resources) (string, error) {
	n++
	return fmt.Sprint(n), nil
}
