# A Listener whose port is taken.
resources:
- "@type": type.googleapis.com/envoy.config.listener.v3.Listener
  name: z${bad}
  address:
    socket_address:
      address: 127.0.0.1
      port_value: ${blue.port}
  filter_chains:
  - filters:
    - name: http
      typed_config:
        "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
        stat_prefix: z${bad}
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
