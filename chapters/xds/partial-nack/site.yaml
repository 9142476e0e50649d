# The exercise's shop. Each case gives one number to each type.
resources:
- "@type": type.googleapis.com/envoy.config.listener.v3.Listener
  name: a${app}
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

- "@type": type.googleapis.com/envoy.config.listener.v3.Listener
  name: a${app}-2
  address:
    socket_address:
      address: 127.0.0.1
      port_value: 0
  filter_chains:
  - filters:
    - name: http
      typed_config:
        "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
        stat_prefix: a${app}-2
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

- "@type": type.googleapis.com/envoy.config.route.v3.RouteConfiguration
  name: shop-routes
  virtual_hosts:
  - name: shop
    domains: ${domains}
    routes:
    - match: {prefix: /}
      route:
        cluster: orders

- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: orders
  type: EDS
  connect_timeout: ${cds}s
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
            port_value: 900${eds}

- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: a${app}-static
  type: STATIC
  connect_timeout: 1s

- "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.Secret
  name: token
  generic_secret:
    secret:
      inline_string: token-${eds}
