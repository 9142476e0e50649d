# Complete this snapshot, so that green answers the request /payments/Pay.
# 补全这个快照，让请求 /payments/Pay 由 green 应答。
#
# A Cluster looks like this one, from the lesson / Cluster 的写法可参考课上的这个：
#
#   - "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
#     name: orders
#     type: EDS
#     eds_cluster_config:
#       eds_config: {ads: {}}    # "ask the same control plane" / “向同一个控制平面要”

resources:
- "@type": type.googleapis.com/envoy.config.listener.v3.Listener
  name: shop
  api_listener:
    api_listener:
      "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
      stat_prefix: shop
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
    domains: [shop]
    routes:
    - match: {prefix: /}
      route: {cluster: payments}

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

- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: payments
  type: EDS
  eds_cluster_config:
    eds_config: {ads: {}}
