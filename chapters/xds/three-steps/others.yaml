# For the check: resources that leave the two sets as they are.
resources:
- "@type": type.googleapis.com/envoy.config.listener.v3.Listener
  name: admin
  address:
    socket_address: {address: 127.0.0.1, port_value: 0}
  filter_chains:
  - filters:
    - name: http
      typed_config:
        "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
        stat_prefix: admin
        rds:
          route_config_name: shop-routes
          config_source: {ads: {}}
        http_filters:
        - name: router
          typed_config:
            "@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router

- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: static
  type: STATIC

- "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.Secret
  name: ${app}
  generic_secret:
    secret:
      inline_string: made-up

- "@type": type.googleapis.com/envoy.service.runtime.v3.Runtime
  name: ${app}
  layer:
    greeting: "on"
