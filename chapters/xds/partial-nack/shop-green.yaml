# The Listener shop, with its route to green written inside it.
resources:
- "@type": type.googleapis.com/envoy.config.listener.v3.Listener
  name: shop
  address:
    socket_address:
      address: 127.0.0.1
      port_value: 0
  filter_chains:
  - filters:
    - name: http
      typed_config:
        "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
        stat_prefix: shop
        route_config:
          virtual_hosts:
          - name: all
            domains: ["*"]
            routes:
            - match: {prefix: /}
              route: {cluster: green}
        http_filters:
        - name: router
          typed_config:
            "@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router
