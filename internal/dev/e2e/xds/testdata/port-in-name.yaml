# The Listener has a port in its name, and the domain has none.
resources:
- '@type': type.googleapis.com/envoy.config.listener.v3.Listener
  name: library:7000
  api_listener:
    api_listener:
      '@type': type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
      stat_prefix: front
      http_filters:
      - name: envoy.filters.http.router
        typed_config:
          '@type': type.googleapis.com/envoy.extensions.filters.http.router.v3.Router
      rds:
        route_config_name: library-routes
        config_source:
          ads: {}
- '@type': type.googleapis.com/envoy.config.route.v3.RouteConfiguration
  name: library-routes
  virtual_hosts:
  - name: v
    domains:
    - library
    routes:
    - match:
        prefix: /
      route:
        cluster: books
- '@type': type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: books
  type: EDS
  eds_cluster_config:
    eds_config:
      ads: {}
- '@type': type.googleapis.com/envoy.config.endpoint.v3.ClusterLoadAssignment
  cluster_name: books
  endpoints:
  - locality:
      zone: a
    load_balancing_weight: 1
    lb_endpoints:
    - endpoint:
        address:
          socket_address:
            address: 127.0.0.1
            port_value: ${blue.port}
