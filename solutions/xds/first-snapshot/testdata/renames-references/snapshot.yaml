resources:
- "@type": type.googleapis.com/envoy.config.listener.v3.Listener
  name: shop
  api_listener:
    api_listener:
      "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
      stat_prefix: shop
      rds:
        route_config_name: shop-route
        config_source: {ads: {}}
      http_filters:
      - name: router
        typed_config:
          "@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router

- "@type": type.googleapis.com/envoy.config.route.v3.RouteConfiguration
  name: shop-route
  virtual_hosts:
  - name: shop
    domains: [shop]
    routes:
    - match: {prefix: /payments/}
      route: {cluster: payments}

- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: payments
  type: EDS
  eds_cluster_config:
    eds_config: {ads: {}}

- "@type": type.googleapis.com/envoy.config.endpoint.v3.ClusterLoadAssignment
  cluster_name: payments
  endpoints:
  - locality: {zone: lab}
    load_balancing_weight: 1
    lb_endpoints:
    - endpoint:
        address:
          socket_address:
            address: 127.0.0.1
            port_value: ${green.port}
