package exercise

import (
	"errors"
	"path"
	"strings"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
)

func Authorize(identity string, node *core.Node) error {
	claim := node.GetMetadata().GetFields()["tenant"].GetStringValue()
	proven, _, _ := strings.Cut(strings.TrimPrefix(identity, "spiffe://cplab/"), "/")
	if claim == "" || path.Clean(claim) != proven {
		return errors.New("not your tenant")
	}
	return nil
}
