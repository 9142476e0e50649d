package envoy

import (
	"encoding/json"
	"fmt"
	"net/netip"
	"os"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	"google.golang.org/protobuf/encoding/protojson"
)

// Bootstrap is an Envoy that gets everything by ADS.
type Bootstrap struct {
	Node *core.Node
	// ControlPlane is a loopback address.
	ControlPlane netip.AddrPort
	Delta        bool
	// Runtime names a runtime layer that it asks for, before anything else.
	Runtime string
	// TLS is nil for plaintext.
	TLS *TLS
}

// TLS is what a client needs for mTLS, in PEM.
type TLS struct{ Certificate, Key, Authority string }

// The cluster has the name that Envoy's examples use, since resources may refer to it. The short
// back-off is for a lab, whose control plane restarts in an instant. With a source address on
// loopback, Envoy cannot connect to any other.
const bootstrapFormat = `{
	"node": %s,
	"admin": {"address": {"socket_address": {"address": "127.0.0.1", "port_value": 0}}},
	"cluster_manager": {"upstream_bind_config": {"source_address": {"address": "127.0.0.1", "port_value": 0}}},
	"overload_manager": {"resource_monitors": [{"name": "envoy.resource_monitors.global_downstream_max_connections", "typed_config": {
		"@type": "type.googleapis.com/envoy.extensions.resource_monitors.downstream_connections.v3.DownstreamConnectionsConfig",
		"max_active_downstream_connections": 1000
	}}]},
	"layered_runtime": {"layers": [
		{"name": "lab", "rtds_layer": {"name": %q, "rtds_config": {"ads": {}, "resource_api_version": "V3", "initial_fetch_timeout": "0s"}}}
	]},
	"dynamic_resources": {
		"ads_config": {"api_type": %q, "transport_api_version": "V3", "grpc_services": [{"envoy_grpc": {
			"cluster_name": "xds_cluster", "retry_policy": {"retry_back_off": {"base_interval": "0.01s", "max_interval": "0.1s"}}
		}}]},
		"cds_config": {"ads": {}, "resource_api_version": "V3"},
		"lds_config": {"ads": {}, "resource_api_version": "V3"}
	},
	"static_resources": {"clusters": [{
		"name": "xds_cluster",%s
		"typed_extension_protocol_options": {"envoy.extensions.upstreams.http.v3.HttpProtocolOptions": {
			"@type": "type.googleapis.com/envoy.extensions.upstreams.http.v3.HttpProtocolOptions",
			"explicit_http_config": {"http2_protocol_options": {}}
		}},
		"load_assignment": {"cluster_name": "xds_cluster", "endpoints": [{"lb_endpoints": [
			{"endpoint": {"address": {"socket_address": {"address": %q, "port_value": %d}}}}
		]}]}
	}]}
}`

const tlsFormat = `
		"transport_socket": {"name": "tls", "typed_config": {
			"@type": "type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.UpstreamTlsContext",
			"common_tls_context": {
				"alpn_protocols": ["h2"],
				"tls_certificates": [{"certificate_chain": {"inline_string": %s}, "private_key": {"inline_string": %s}}],
				"validation_context": {"trusted_ca": {"inline_string": %s}}
			}
		}},`

func (b Bootstrap) write(file string) error {
	node, err := protojson.Marshal(b.Node)
	if err != nil {
		return fmt.Errorf("encode the node: %w", err)
	}
	protocol, secure := "GRPC", ""
	if b.Delta {
		protocol = "DELTA_GRPC"
	}
	if b.TLS != nil {
		secure = fmt.Sprintf(tlsFormat, quote(b.TLS.Certificate), quote(b.TLS.Key), quote(b.TLS.Authority))
	}
	return os.WriteFile(file, fmt.Appendf(nil, bootstrapFormat, node, b.Runtime, protocol, secure, b.ControlPlane.Addr(), b.ControlPlane.Port()), 0o600)
}

func quote(text string) []byte {
	quoted, _ := json.Marshal(text) // a string always encodes
	return quoted
}
