package xdshost

// The types that a snapshot can hold and that nothing else here imports. A
// resource can be decoded only if its type is linked.
import (
	_ "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"                   // Cluster
	_ "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"                  // Listener
	_ "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"                     // RouteConfiguration, scopes and virtual hosts
	_ "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3" // Secret
)
