# For the check: more services, with like names, two of them in several zones, and other types.
resources:
- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: ${app}
  type: EDS
  eds_cluster_config:
    eds_config: {ads: {}}

- "@type": type.googleapis.com/envoy.config.endpoint.v3.ClusterLoadAssignment
  cluster_name: ${app}
  policy: {overprovisioning_factor: "${factor}"}
  endpoints:
  - locality: {zone: lab}
    load_balancing_weight: 1
    lb_endpoints:
    - endpoint:
        address:
          socket_address:
            address: 127.0.0.1
            port_value: ${${first}.port}
    - load_balancing_weight: ${weight}
      endpoint:
        address:
          socket_address:
            address: 127.0.0.2
            port_value: ${${first}.port}
  - locality: {zone: far}
    priority: 1
    load_balancing_weight: ${weight}
    lb_endpoints:
    - endpoint:
        address:
          socket_address:
            address: 127.0.0.3
            port_value: ${${first}.port}

- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: ${app}-2
  type: EDS
  eds_cluster_config:
    eds_config: {ads: {}}

- "@type": type.googleapis.com/envoy.config.endpoint.v3.ClusterLoadAssignment
  cluster_name: ${app}-2
  policy: {overprovisioning_factor: "${factor}"}
  endpoints:
  - locality: {zone: lab}
    load_balancing_weight: 1
    lb_endpoints:
    - endpoint:
        address:
          socket_address:
            address: 127.0.0.1
            port_value: ${${second}.port}
    - load_balancing_weight: ${weight}
      endpoint:
        address:
          socket_address:
            address: 127.0.0.2
            port_value: ${${second}.port}
  - locality: {zone: far}
    priority: 1
    load_balancing_weight: ${weight}
    lb_endpoints:
    - endpoint:
        address:
          socket_address:
            address: 127.0.0.3
            port_value: ${${second}.port}

- "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.Secret
  name: ${app}
  generic_secret:
    secret:
      inline_string: made-up

- "@type": type.googleapis.com/envoy.service.runtime.v3.Runtime
  name: ${app}
  layer:
    greeting: "on"

- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: Orders
  type: EDS
  eds_cluster_config:
    eds_config: {ads: {}}

- "@type": type.googleapis.com/envoy.config.endpoint.v3.ClusterLoadAssignment
  cluster_name: Orders
  endpoints:
  - locality: {zone: lab}
    load_balancing_weight: 1
    lb_endpoints:
    - endpoint:
        address:
          socket_address:
            address: 127.0.0.1
            port_value: ${blue.port}
