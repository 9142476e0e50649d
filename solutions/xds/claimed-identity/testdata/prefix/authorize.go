package exercise

import (
	"errors"
	"strings"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
)

func Authorize(identity string, node *core.Node) error {
	claimed := node.GetMetadata().GetFields()["tenant"].GetStringValue()
	if !strings.HasPrefix(identity, "spiffe://cplab/"+claimed) {
		return errors.New("not allowed")
	}
	return nil
}
