resources:
- "@type": type.googleapis.com/envoy.config.listener.v3.Listener
  name: shop
  # A gRPC client reads api_listener. filter_chains repeats it for Consistent, which does not.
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
    - match: {prefix: /, runtime_fraction: {default_value: {numerator: 10, denominator: TEN_THOUSAND}}}
      route: {cluster: orders}
    - match: {prefix: /payments/}
      route: {cluster: payments}
    - match: {prefix: /orders/}
      route: {cluster: orders}

- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: orders
  type: EDS
  eds_cluster_config:
    eds_config: {ads: {}}

- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: payments
  type: EDS
  eds_cluster_config:
    eds_config: {ads: {}}

- "@type": type.googleapis.com/envoy.config.endpoint.v3.ClusterLoadAssignment
  cluster_name: orders
  endpoints:
  - locality: {zone: lab}
    load_balancing_weight: 1
    lb_endpoints:
    - endpoint:
        address:
          socket_address:
            address: 127.0.0.1
            port_value: ${blue.port}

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
