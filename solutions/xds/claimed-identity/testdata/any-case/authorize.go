package exercise

import (
	"errors"
	"fmt"
	"strings"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
)

const trustDomain = "spiffe://cplab/"

func Authorize(identity string, node *core.Node) error {
	path, trusted := strings.CutPrefix(identity, trustDomain)
	if !trusted {
		return errors.New("a client certificate is required")
	}
	proven, _, _ := strings.Cut(path, "/")

	claimed := node.GetMetadata().GetFields()["tenant"].GetStringValue()
	if !strings.EqualFold(claimed, proven) {
		return fmt.Errorf("%s may not act for the tenant %q", identity, claimed)
	}
	return nil
}
