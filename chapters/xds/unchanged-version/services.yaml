# For the check: more resources of each type, with a value to change in each.
resources:
- "@type": type.googleapis.com/envoy.config.listener.v3.Listener
  name: ${app}
  address:
    socket_address: {address: 127.0.0.1, port_value: 0}
  filter_chains:
  - filters:
    - name: http
      typed_config:
        "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
        stat_prefix: ${prefix}
        rds:
          route_config_name: ${app}
          config_source: {ads: {}}
        http_filters:
        - name: router
          typed_config:
            "@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router

- "@type": type.googleapis.com/envoy.config.route.v3.RouteConfiguration
  name: ${app}
  virtual_hosts:
  - name: all
    domains: ["*"]
    routes:
    - match: {prefix: /}
      route:
        cluster: ${route}

- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: ${was}
  type: EDS
  eds_cluster_config:
    eds_config: {ads: {}}
  connect_timeout: ${timeout}

- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: ${now}
  type: EDS
  eds_cluster_config:
    eds_config: {ads: {}}

- "@type": type.googleapis.com/envoy.config.endpoint.v3.ClusterLoadAssignment
  cluster_name: ${was}
  endpoints:
  - locality: {zone: lab}
    load_balancing_weight: 1
    lb_endpoints:
    - endpoint:
        address:
          socket_address:
            address: 127.0.0.1
            port_value: ${${first}.port}

- "@type": type.googleapis.com/envoy.config.endpoint.v3.ClusterLoadAssignment
  cluster_name: ${now}
  endpoints:
  - locality: {zone: lab}
    load_balancing_weight: 1
    lb_endpoints:
    - endpoint:
        address:
          socket_address:
            address: 127.0.0.1
            port_value: ${${second}.port}

- "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.Secret
  name: ${app}
  generic_secret:
    secret:
      inline_string: ${secret}

- "@type": type.googleapis.com/envoy.service.runtime.v3.Runtime
  name: ${app}
  layer:
    greeting: "${greeting}"
