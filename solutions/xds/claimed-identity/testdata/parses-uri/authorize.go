package exercise

import (
	"errors"
	"net/url"
	"strings"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
)

func Authorize(identity string, node *core.Node) error {
	claimed := node.GetMetadata().GetFields()["tenant"].GetStringValue()
	uri, err := url.Parse(identity)
	if err != nil || uri.Host != "cplab" || strings.Split(uri.Path, "/")[1] != claimed {
		return errors.New("not allowed")
	}
	return nil
}
