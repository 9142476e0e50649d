package envoy

import (
	"fmt"
	"net/netip"
	"slices"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"
)

// ToLoopback returns a copy of a discovery response in which no socket address leaves this machine,
// and the hosts that it has replaced. A Listener keeps its port. Any other address gets port 0,
// where nothing listens, so that traffic meant for elsewhere fails and reaches no local service.
func ToLoopback(response proto.Message) (_ proto.Message, replaced []string) {
	response = proto.Clone(response)
	// Range goes into each Any that it can unpack, and packs it again if it has changed.
	_ = protorange.Range(response.ProtoReflect(), func(at protopath.Values) error { // the visitor returns no error
		if socket := messageAt[*core.SocketAddress](at, at.Len()-1); socket != nil {
			if host := socket.GetAddress(); moveSocket(socket, at) {
				replaced = append(replaced, host)
			}
		}
		return nil
	})
	slices.Sort(replaced)
	return response, slices.Compact(replaced)
}

func moveSocket(socket *core.SocketAddress, at protopath.Values) (moved bool) {
	host := socket.GetAddress()
	ip, err := netip.ParseAddr(host)
	var cluster *clusterv3.Cluster
	listens := false
	for i := range at.Len() {
		if c := messageAt[*clusterv3.Cluster](at, i); c != nil {
			cluster = c
		}
		if messageAt[*listenerv3.Listener](at, i) != nil && i+1 < at.Len() {
			listens = slices.Contains([]string{".address", ".additional_addresses"}, fmt.Sprint(at.Path[i+1]))
		}
	}
	resolves := socket.GetResolverName() != "" || cluster.GetClusterType() != nil ||
		cluster.GetType() == clusterv3.Cluster_STRICT_DNS || cluster.GetType() == clusterv3.Cluster_LOGICAL_DNS
	// Where Envoy looks up no name, it must see the one that it will refuse.
	if ip.IsLoopback() || err != nil && (!resolves || host == "") {
		return false
	}
	socket.Address = "127.0.0.1"
	if !listens && host != "localhost" {
		socket.PortSpecifier = &core.SocketAddress_PortValue{}
	}
	return true
}

func messageAt[M proto.Message](at protopath.Values, i int) (m M) {
	if message, ok := at.Values[i].Interface().(interface{ Interface() proto.Message }); ok {
		m, _ = message.Interface().(M)
	}
	return m
}
