"@type": type.googleapis.com/envoy.config.listener.v3.Listener
name: https
address:
  socket_address: {address: 127.0.0.1, port_value: 8443}
per_connection_buffer_limit_bytes: 32768
socket_options:
- {level: 1, name: "9", buf_value: AQAAAA==, state: STATE_BOUND}
listener_filters:
- name: tls
  typed_config:
    "@type": type.googleapis.com/envoy.extensions.filters.listener.tls_inspector.v3.TlsInspector
filter_chains:
- transport_socket:
    name: tls
    typed_config:
      "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.DownstreamTlsContext
      require_client_certificate: false
      common_tls_context:
        alpn_protocols: [h2, http/1.1]
        tls_params: {tls_minimum_protocol_version: TLSv1_2}
  filters:
  - name: http
    typed_config:
      "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
      stat_prefix: https
      tracing: {random_sampling: {value: 12.5}}
      access_log:
      - name: log
        typed_config:
          "@type": type.googleapis.com/envoy.extensions.access_loggers.stream.v3.StdoutAccessLog
          log_format:
            json_format: {status: "%RESPONSE_CODE%", tags: [a, 1, true, null, {face: 😀}]}
      route_config:
        virtual_hosts:
        - name: all
          domains: ["*"]
          typed_per_filter_config:
            cors:
              "@type": type.googleapis.com/envoy.extensions.filters.http.cors.v3.CorsPolicy
              allow_methods: GET
            other:
              "@type": type.googleapis.com/google.protobuf.StringValue
              value: text
          routes:
          - match: {prefix: /}
            route: {cluster: orders, timeout: 0.250s}
      http_filters:
      - name: lua
        typed_config:
          "@type": type.googleapis.com/envoy.extensions.filters.http.lua.v3.Lua
          default_source_code:
            inline_string: |
              function envoy_on_request(handle)
              end
      - name: router
        typed_config:
          "@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router
