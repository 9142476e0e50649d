package controller

import (
	"encoding/json"
	"fmt"
	"strings"
)

// bootstrap is Envoy's start-up configuration. Its one verb takes a YAML scalar.
const bootstrap = `static_resources:
  listeners:
  - name: gateway
    address: {socket_address: {address: 0.0.0.0, port_value: 8080}}
    filter_chains:
    - filters:
      - name: envoy.filters.network.http_connection_manager
        typed_config:
          "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
          stat_prefix: gateway
          http_filters:
          - name: envoy.filters.http.router
            typed_config:
              "@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router
          route_config:
            virtual_hosts:
            - name: gateway
              domains: ["*"]
              routes:
              - match: {prefix: /}
                direct_response:
                  status: 200
                  body:
                    inline_string: %s
`

// EnvoyArgs returns the container arguments of an Envoy that answers every
// request with message.
func EnvoyArgs(message string) []string {
	// A JSON string is also a YAML scalar. Marshalling a string cannot fail.
	scalar, _ := json.Marshal(message)
	// The kubelet expands $(VAR) in arguments, and turns $$ back into $.
	config := strings.ReplaceAll(fmt.Sprintf(bootstrap, scalar), "$", "$$")
	return []string{"--config-yaml", config}
}
