# The exercise's shop. Each case gives one number to each type.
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
        stat_prefix: shop-${lds}
        rds:
          route_config_name: shop-routes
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
        timeout: ${rds}s

- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: orders
  type: EDS
  eds_cluster_config:
    eds_config: {ads: {}}
  metadata:
    filter_metadata:
      owners: {a: 1, b: 2, c: 3, d: 4, e: 5, f: 6, g: 7, h: 8, i: 9, j: 10}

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
