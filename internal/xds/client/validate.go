package client

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"syscall"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	"golang.org/x/sys/unix"

	"github.com/cplab/cplab/internal/xds/gate"
	"github.com/cplab/cplab/internal/xds/resource"
	"github.com/cplab/cplab/internal/xds/warming"
)

// verdict is what becomes of an update.
type verdict struct {
	valid []*resource.Resource
	// refused are the Clusters or Listeners that are left as they were, while the rest is applied.
	refused []string
	// rejection is the reason for a NACK. With nothing refused, nothing at all is applied.
	rejection error
}

// validate judges an update in Envoy's two passes. The generated validators, which stop at an
// Any, run on the whole response. Then each Cluster or Listener is added, or fails, by itself.
func validate(u update, held resource.Set) (v verdict) {
	var resources []*resource.Resource
	for _, packed := range u.resources {
		r := resource.Decode(packed.GetTypeUrl(), packed.GetValue())
		if r.Message == nil || r.Type != u.typ {
			return verdict{rejection: fmt.Errorf("a resource is not a valid %s", resource.TypeURL(u.typ))}
		}
		resources = append(resources, r)
	}
	// The cache sends them in any order, and the reason should not vary.
	slices.SortFunc(resources, func(a, b *resource.Resource) int { return strings.Compare(a.Name, b.Name) })
	var reasons []string
	for _, r := range resources {
		err := resource.Validate(r.Message)
		if generated, ok := r.Message.(interface{ Validate() error }); err != nil && (!resource.FullState(u.typ) || ok && generated.Validate() != nil) {
			return verdict{rejection: fmt.Errorf("%s: %w", r.Name, err)}
		}
		if err == nil && u.typ == resource.LDS {
			err = listen(r, held[resource.LDS][r.Name])
		}
		if err != nil && !warming.Ignored(r) {
			v.refused, reasons = append(v.refused, r.Name), append(reasons, r.Name+": "+err.Error())
		} else {
			v.valid = append(v.valid, r)
		}
	}
	if len(reasons) > 0 {
		v.rejection = errors.New(gate.PartialRejection(u.typ, reasons))
	}
	return v
}

// listen says why a Listener cannot take its address from before, which may be nil.
func listen(r, before *resource.Resource) error {
	listener := message[*listenerv3.Listener](r)
	switch address := listenAddress(r); {
	case warming.Ignored(r):
	case listener.GetAddress() == nil && listener.GetInternalListener() == nil:
		return fmt.Errorf("error adding listener named '%s': address is necessary", r.Name)
	case address.IsValid() && address != listenAddress(before):
		return probe(address)
	}
	return nil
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

// probe binds address and lets it go at once. Like Envoy, it shares a port with any socket that
// has SO_REUSEPORT, such as another Envoy's. It never listens, so it takes no one's connection.
func probe(address netip.AddrPort) error {
	family, at := unix.AF_INET6, unix.Sockaddr(&unix.SockaddrInet6{Addr: address.Addr().As16(), Port: int(address.Port())})
	if address.Addr().Is4() {
		family, at = unix.AF_INET, &unix.SockaddrInet4{Addr: address.Addr().As4(), Port: int(address.Port())}
	}
	// A child that was started meanwhile would inherit the socket.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	socket, err := unix.Socket(family, unix.SOCK_STREAM, 0)
	if err == nil {
		err = errors.Join(
			unix.SetsockoptInt(socket, unix.SOL_SOCKET, unix.SO_REUSEADDR, 1),
			unix.SetsockoptInt(socket, unix.SOL_SOCKET, unix.SO_REUSEPORT, 1),
			unix.Bind(socket, at), unix.Close(socket))
	}
	if errors.Is(err, unix.EADDRINUSE) {
		return fmt.Errorf("cannot bind '%s': Address already in use", address)
	}
	return nil
}
