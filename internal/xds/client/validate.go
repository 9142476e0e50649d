package client

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"syscall"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"

	"github.com/cplab/cplab/internal/xds/resource"
)

// validate decodes an update, or says why it must be NACKed.
func validate(u update, held resource.Set) ([]*resource.Resource, error) {
	var resources []*resource.Resource
	for _, packed := range u.resources {
		r := resource.Decode(packed.GetTypeUrl(), packed.GetValue())
		if r.Message == nil || r.Type != u.typ {
			return nil, fmt.Errorf("a resource is not a valid %s", resource.TypeURL(u.typ))
		}
		resources = append(resources, r)
	}
	// The cache sends them in any order, and the reason should not vary.
	slices.SortFunc(resources, func(a, b *resource.Resource) int { return strings.Compare(a.Name, b.Name) })
	for _, r := range resources {
		err := resource.Validate(r.Message)
		if address := listenAddress(r); err == nil && address.IsValid() && address != listenAddress(held[resource.LDS][r.Name]) {
			err = probe(address)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", r.Name, err)
		}
	}
	return resources, nil
}

// listenAddress is the loopback TCP address that a Listener would take, if any.
func listenAddress(r *resource.Resource) netip.AddrPort {
	listener := message[*listenerv3.Listener](r)
	socket := listener.GetAddress().GetSocketAddress()
	host, err := netip.ParseAddr(socket.GetAddress())
	if host.IsUnspecified() {
		host = netip.AddrFrom4([4]byte{127, 0, 0, 1})
	}
	binds := listener.GetBindToPort() == nil || listener.GetBindToPort().GetValue()
	if err != nil || !host.IsLoopback() || !binds || socket.GetPortValue() == 0 || socket.GetProtocol() != core.SocketAddress_TCP {
		return netip.AddrPort{}
	}
	return netip.AddrPortFrom(host, uint16(socket.GetPortValue()))
}

// probing keeps two subscribers from finding each other on a port.
var probing sync.Mutex

// probe binds address, as Envoy would, and lets it go at once.
func probe(address netip.AddrPort) error {
	probing.Lock()
	defer probing.Unlock()
	listener, err := net.Listen("tcp", address.String())
	if errors.Is(err, syscall.EADDRINUSE) {
		return fmt.Errorf("cannot bind %s: address already in use", address)
	}
	if err == nil {
		_ = listener.Close()
	}
	return nil
}
