# Task: edge-b is a gRPC client that dials bank, and the cache is in ADS mode. Change
# this snapshot so that green answers it.
#
# 任务：edge-b 是连接 bank 的 gRPC 客户端，缓存处于 ADS 模式。请修改这个快照，让 green 应答它。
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
    - endpoint:
        address:
          socket_address:
            address: 127.0.0.1
            port_value: ${blue.port}

