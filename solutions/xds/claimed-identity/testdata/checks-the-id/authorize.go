package exercise

import (
	"errors"
	"strings"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
)

func Authorize(identity string, node *core.Node) error {
	if !strings.HasSuffix(identity, "/"+node.GetId()) {
		return errors.New("not allowed")
	}
	return nil
}
