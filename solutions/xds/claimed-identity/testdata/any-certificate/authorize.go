package exercise

import (
	"errors"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
)

func Authorize(identity string, node *core.Node) error {
	if identity == "" {
		return errors.New("not allowed")
	}
	return nil
}
