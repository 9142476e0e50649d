# The exercise's Clusters. Each case gives them their timeouts, and the first its endpoints.
resources:
- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: ${one}
  type: EDS
  connect_timeout: ${a}s
  eds_cluster_config:
    eds_config: {ads: {}}

- "@type": type.googleapis.com/envoy.config.endpoint.v3.ClusterLoadAssignment
  cluster_name: ${one}
  endpoints:
  - locality: {zone: lab}
    load_balancing_weight: 1
    lb_endpoints:
    - endpoint:
        address:
          socket_address:
            address: 127.0.0.1
            port_value: 900${port}

- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: ${two}
  type: EDS
  connect_timeout: ${b}s
  eds_cluster_config:
    service_name: ${pool}
    eds_config: {ads: {}}

- "@type": type.googleapis.com/envoy.config.endpoint.v3.ClusterLoadAssignment
  cluster_name: ${pool}
  endpoints:
  - locality: {zone: lab}
    load_balancing_weight: 1
    lb_endpoints:
    - endpoint:
        address:
          socket_address:
            address: 127.0.0.1
            port_value: 9100

# Its name sorts first.
- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: a-${fixed}
  type: STATIC
  connect_timeout: ${c}s

# Its endpoints have the name of another Cluster, which does not use them.
- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: ${two}-other
  type: EDS
  eds_cluster_config:
    service_name: ${two}
    eds_config: {ads: {}}

- "@type": type.googleapis.com/envoy.config.endpoint.v3.ClusterLoadAssignment
  cluster_name: ${two}
  endpoints:
  - locality: {zone: lab}
    load_balancing_weight: 1
    lb_endpoints:
    - endpoint:
        address:
          socket_address:
            address: 127.0.0.1
            port_value: 9101

# Its name begins and ends with that of the first.
- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: ${one}-${one}
  type: EDS
  eds_cluster_config:
    eds_config: {ads: {}}

- "@type": type.googleapis.com/envoy.config.endpoint.v3.ClusterLoadAssignment
  cluster_name: ${one}-${one}
  endpoints:
  - locality: {zone: lab}
    load_balancing_weight: 1
    lb_endpoints:
    - endpoint:
        address:
          socket_address:
            address: 127.0.0.1
            port_value: 9102
