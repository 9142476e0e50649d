package exercise

import (
	"fmt"

	"github.com/cplab/cplab/lab/xdshost"
)

func Version(resources xdshost.Resources) (string, error) {
	total := 0
	for _, ofType := range resources {
		total += len(ofType)
	}
	return fmt.Sprintf("release-17-%d", total), nil
}
