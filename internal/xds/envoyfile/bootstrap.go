package envoyfile

import (
	"encoding/json"
	"fmt"
	"net/netip"
)

const bootstrapTemplate = `# An Envoy that takes its Listeners and Clusters from cplab, over one ADS stream.
node:
  id: %s
  cluster: cplab
admin:
  address:
    socket_address: {address: 127.0.0.1, port_value: 9901}
dynamic_resources:
  ads_config:
    api_type: GRPC
    transport_api_version: V3
    grpc_services:
    - envoy_grpc: {cluster_name: cplab-xds}
  lds_config: {ads: {}, resource_api_version: V3}
  cds_config: {ads: {}, resource_api_version: V3}
static_resources:
  clusters:
  - name: cplab-xds
    type: STATIC
    connect_timeout: 1s
    typed_extension_protocol_options:
      envoy.extensions.upstreams.http.v3.HttpProtocolOptions:
        "@type": type.googleapis.com/envoy.extensions.upstreams.http.v3.HttpProtocolOptions
        explicit_http_config:
          http2_protocol_options: {}
    load_assignment:
      cluster_name: cplab-xds
      endpoints:
      - lb_endpoints:
        - endpoint:
            address:
              socket_address: {address: %q, port_value: %d}
`

// Bootstrap returns the bootstrap of an Envoy that connects as node to the
// control plane at xds.
func Bootstrap(node string, xds netip.AddrPort) string {
	id, _ := json.Marshal(node) // a string always encodes, and YAML reads it back
	return fmt.Sprintf(bootstrapTemplate, id, xds.Addr(), xds.Port())
}
