package exercise

import (
	"errors"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
)

func Authorize(string, *core.Node) error { return errors.New("not allowed") }
