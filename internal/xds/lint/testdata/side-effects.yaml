# Envoy accepts this. Given it as it stands, it would look up the names and create the logs.
admin:
  access_log:
    name: file
    typed_config: {"@type": type.googleapis.com/envoy.extensions.access_loggers.file.v3.FileAccessLog, path: admin.log}
cluster_manager: {outlier_detection: {event_log_path: outliers.log}}
static_resources:
  clusters:
  - name: books
    type: STRICT_DNS
    load_assignment: &books
      cluster_name: books
      endpoints: {lb_endpoints: {endpoint: {address: {socket_address: {address: books.invalid, port_value: 18081}}}}}
    health_checks: {timeout: 1s, interval: 1s, unhealthy_threshold: 1, healthy_threshold: 1, tcp_health_check: {}, event_log_path: health.log}
    transport_socket:
      name: tls
      typed_config:
        "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.UpstreamTlsContext
        common_tls_context:
          key_log: {path: keys.log}
          validation_context_sds_secret_config: {name: ca, sds_config: {ads: {}}}
  - {name: maps, type: LOGICAL_DNS, load_assignment: *books}
  listeners:
  - name: front
    address: {pipe: {path: front.sock}}
    filter_chains:
      filters:
        name: http
        typed_config:
          "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
          stat_prefix: front
          route_config: {}
          access_log:
            name: file
            typed_config: {"@type": type.googleapis.com/envoy.extensions.access_loggers.file.v3.FileAccessLog, path: access.log}
          http_filters:
          - name: authz
            typed_config:
              "@type": type.googleapis.com/envoy.extensions.filters.http.ext_authz.v3.ExtAuthz
              grpc_service: {google_grpc: {target_uri: "authz.invalid:9000", stat_prefix: authz}}
          - name: jwt
            typed_config:
              "@type": type.googleapis.com/envoy.extensions.filters.http.jwt_authn.v3.JwtAuthentication
              providers:
                keys: {remote_jwks: {http_uri: {uri: "http://books.invalid/keys", cluster: maps, timeout: 1s}, async_fetch: {fast_listener: true}}}
          - name: router
            typed_config: {"@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router}
  - name: scripted
    address: {pipe: {path: scripted.sock}}
    filter_chains:
      filters:
        name: http
        typed_config:
          "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
          stat_prefix: scripted
          route_config: {}
          http_filters:
          - name: lua
            typed_config:
              "@type": type.googleapis.com/envoy.extensions.filters.http.lua.v3.Lua
              default_source_code: {inline_string: 'log = io.open("lua.log", "w")'}
          - name: router
            typed_config: {"@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router}
