package exercise

import (
	"errors"
	"fmt"
	"strings"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
)

// trustDomain begins every identity that this control plane accepts.
const trustDomain = "spiffe://cplab/"

// Authorize says whether a request may reach the cache, which keys its snapshots
// by the field "tenant" of the node's metadata. identity is from the client's
// verified certificate, as spiffe://cplab/TENANT/WORKLOAD, or "" if it has none.
// node may be nil.
func Authorize(identity string, node *core.Node) error {
	path, trusted := strings.CutPrefix(identity, trustDomain)
	if !trusted {
		return errors.New("a client certificate is required")
	}
	proven, _, _ := strings.Cut(path, "/")
	// This must be the very field that NodeHash reads.
	claimed := node.GetMetadata().GetFields()["tenant"].GetStringValue()
	if claimed != proven {
		return fmt.Errorf("%s may not act for the tenant %q", identity, claimed)
	}
	return nil
}
