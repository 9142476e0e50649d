package main

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
)

// This file is given. The lesson crd/encode-output explains it.

// EnvoyImage is the image that a gateway runs.
const EnvoyImage = "envoyproxy/envoy:v1.35.0"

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
	// The kubelet expands $(VAR) in arguments, and turns $$ back into $.
	return []string{"--config-yaml", strings.ReplaceAll(fmt.Sprintf(bootstrap, yamlScalar(message)), "$", "$$")}
}

// notKeptByYAML matches what JSON may leave raw in a string, but YAML forbids or
// reads as a line break.
var notKeptByYAML = regexp.MustCompile(`[\x{7f}-\x{9f}\x{feff}\x{fffe}\x{ffff}]`)

// yamlScalar encodes text as a JSON string that is also a YAML scalar.
func yamlScalar(text string) string {
	encoded, _ := json.Marshal(text) // a string always encodes
	return notKeptByYAML.ReplaceAllStringFunc(string(encoded), func(character string) string {
		return fmt.Sprintf(`\u%04x`, []rune(character)[0])
	})
}
