resources:

- "@type": type.googleapis.com/envoy.config.listener.v3.Listener
  name: bank
  api_listener:
    api_listener:
      "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
      stat_prefix: bank
      rds:
        route_config_name: bank-routes
        config_source: {ads: {}}
      http_filters:
      - name: router
        typed_config:
          "@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router

- "@type": type.googleapis.com/envoy.config.route.v3.RouteConfiguration
  name: bank-routes
  virtual_hosts:
  - name: bank
    domains: [bank]
    routes:
    - match: {prefix: /}
      route: {cluster: billing}

- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: billing
  type: EDS
  eds_cluster_config:
    eds_config: {ads: {}}

- "@type": type.googleapis.com/envoy.config.endpoint.v3.ClusterLoadAssignment
  cluster_name: billing
  endpoints:
  - locality: {zone: lab}
    load_balancing_weight: 1
    lb_endpoints:
    - endpoint:
        address:
          socket_address:
            address: 127.0.0.1
            port_value: ${green.port}
