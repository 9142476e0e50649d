# A Cluster whose endpoints have another name.
resources:
- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: ${to}
  type: EDS
  eds_cluster_config:
    service_name: ${to}-pool
    eds_config: {ads: {}}

- "@type": type.googleapis.com/envoy.config.endpoint.v3.ClusterLoadAssignment
  cluster_name: ${to}-pool
  endpoints:
  - locality: {zone: lab}
    load_balancing_weight: 1
    lb_endpoints:
    - endpoint:
        address:
          socket_address:
            address: 127.0.0.1
            port_value: ${blue.port}
