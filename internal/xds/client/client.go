// Package client holds the lab's xDS clients: grpc-go's own and a real Envoy, which carry
// requests, and a subscriber that stands in for Envoy.
package client

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"net/netip"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/cplab/cplab/internal/xds/gate"
)

// Client is a running xDS client.
type Client interface {
	gate.Client
	Close()
}

// Caller is a Client that carries requests.
type Caller interface {
	Client
	// Request makes one, and returns the name of the backend that answered.
	Request(ctx context.Context, path string) (string, error)
}

// Options says who a client is, and where its control plane is.
type Options struct {
	Name     string
	Node     string
	Cluster  string
	Metadata map[string]string
	Address  string
	// TLS, if not nil, holds the certificate of a subscriber or an Envoy.
	TLS *tls.Config
	// Delta makes a subscriber or an Envoy speak the incremental protocol.
	Delta bool
	// Names fixes what a subscriber asks for, by type, in place of following references.
	Names map[string][]string
}

func (o Options) node() *core.Node {
	fields := map[string]*structpb.Value{gate.ClientField: structpb.NewStringValue(o.Name)}
	for field, value := range o.Metadata {
		fields[field] = structpb.NewStringValue(value)
	}
	return &core.Node{Id: o.Node, Cluster: o.Cluster, Metadata: &structpb.Struct{Fields: fields}}
}

// fencedNode is the node of a client that answers the gate's fences.
func (o Options) fencedNode() *core.Node {
	node := o.node()
	node.Metadata.Fields[gate.Fence] = structpb.NewBoolValue(true)
	return node
}

// dialLoopback refuses every other address, whatever a resource file names.
func dialLoopback(ctx context.Context, address string) (net.Conn, error) {
	if target, err := netip.ParseAddrPort(address); err != nil || !target.Addr().IsLoopback() {
		return nil, fmt.Errorf("the lab's clients connect to loopback only, not to %s", address)
	}
	return (&net.Dialer{}).DialContext(ctx, "tcp", address)
}
