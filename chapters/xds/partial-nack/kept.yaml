# A Listener and a Cluster that the good release has.
resources:
- "@type": type.googleapis.com/envoy.config.listener.v3.Listener
  name: m${kept}
  address:
    socket_address:
      address: 127.0.0.1
      port_value: 0
  filter_chains:
  - filters:
    - name: http
      typed_config:
        "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
        stat_prefix: m${kept}
        route_config:
          virtual_hosts:
          - name: all
            domains: ["*"]
            routes:
            - match: {prefix: /}
              route: {cluster: orders}
        http_filters:
        - name: router
          typed_config:
            "@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router

- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: m${kept}
  type: STATIC
  connect_timeout: 1s
