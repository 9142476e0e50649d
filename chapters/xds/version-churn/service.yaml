# A second service, whose name sorts last.
resources:
- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: z${app}
  type: EDS
  connect_timeout: ${cds}s
  eds_cluster_config:
    eds_config: {ads: {}}

- "@type": type.googleapis.com/envoy.config.endpoint.v3.ClusterLoadAssignment
  cluster_name: z${app}
  endpoints:
  - locality: {zone: lab}
    load_balancing_weight: 1
    lb_endpoints:
    - endpoint:
        address:
          socket_address:
            address: 127.0.0.1
            port_value: 900${eds}
