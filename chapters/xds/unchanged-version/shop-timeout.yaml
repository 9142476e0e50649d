# shop.yaml, with a timeout on the route.
resources:
- "@type": type.googleapis.com/envoy.config.listener.v3.Listener
  name: shop
  # A gRPC client reads api_listener. Consistent reads filter_chains.
  api_listener:
    api_listener: &manager
      "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
      stat_prefix: shop
      rds:
        route_config_name: shop-routes
        config_source: {ads: {}}
      http_filters:
      - name: router
        typed_config:
          "@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router
  filter_chains:
  - filters:
    - {name: http, typed_config: *manager}

- "@type": type.googleapis.com/envoy.config.route.v3.RouteConfiguration
  name: shop-routes
  virtual_hosts:
  - name: shop
    domains: [shop]
    routes:
    - match: {prefix: /}
      route: {cluster: orders, timeout: 30s}

- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: orders
  type: EDS
  eds_cluster_config:
    eds_config: {ads: {}}
