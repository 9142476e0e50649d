# The Listener now names the routes sale-routes, which nobody has written yet.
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
        rds:
          route_config_name: sale-routes
          config_source: {ads: {}}
        http_filters:
        - name: router
          typed_config:
            "@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router

- "@type": type.googleapis.com/envoy.config.route.v3.RouteConfiguration
  name: shop-routes
  virtual_hosts:
  - name: shop
    domains: ["*"]
    routes:
    - match: {prefix: /}
      route:
        cluster: orders
