# For the check: a sound snapshot, until one of its names is changed. The key guards nothing.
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
        stat_prefix: ${app}
        rds:
          route_config_name: ${app}
          config_source: {ads: {}}
        http_filters:
        - name: router
          typed_config:
            "@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router

- "@type": type.googleapis.com/envoy.config.listener.v3.Listener
  name: second
  address:
    socket_address: {address: 127.0.0.1, port_value: 0}
  filter_chains:
  - filters:
    - name: http
      typed_config:
        "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
        stat_prefix: second
        rds:
          route_config_name: second
          config_source: {ads: {}}
        http_filters:
        - name: router
          typed_config:
            "@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router

- "@type": type.googleapis.com/envoy.config.route.v3.RouteConfiguration
  name: ${app}
  virtual_hosts:
  - name: status
    domains: [status]
    routes:
    - match: {prefix: /old/}
      redirect: {path_redirect: /}
    - match: {prefix: /}
      direct_response: {status: 200}
  - name: shop
    domains: [shop]
    routes:
    - match: {prefix: /moved/}
      redirect: {path_redirect: /}
    - match: {prefix: /health/}
      direct_response: {status: 200}
    - match: {prefix: /first/}
      route: {cluster: "${first}"}
    - match: {prefix: /chosen/}
      route: {cluster_header: x-cluster}
    - match: {prefix: /shared/}
      route:
        weighted_clusters:
          clusters:
          - {name: "${heavy}", weight: 9}
          - {name: "${light}", weight: 1}
    - match: {prefix: /}
      route: {cluster: "${last}"}

- "@type": type.googleapis.com/envoy.config.route.v3.RouteConfiguration
  name: second
  virtual_hosts:
  - name: one
    domains: [one]
    routes:
    - match: {prefix: /}
      route: {cluster: "${one}"}
  - name: two
    domains: [two]
    routes:
    - match: {prefix: /}
      route:
        weighted_clusters:
          clusters:
          - {name: "${two}", weight: 1}

- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: ${app}
  type: EDS
  eds_cluster_config:
    eds_config: {ads: {}}

- "@type": type.googleapis.com/envoy.config.endpoint.v3.ClusterLoadAssignment
  cluster_name: ${app}
  endpoints:
  - locality: {zone: lab}
    load_balancing_weight: 1
    lb_endpoints:
    - endpoint:
        address:
          socket_address:
            address: 127.0.0.1
            port_value: ${blue.port}

- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: ${app}-canary
  type: EDS
  eds_cluster_config:
    eds_config: {ads: {}}
    service_name: ${app}-pods

- "@type": type.googleapis.com/envoy.config.endpoint.v3.ClusterLoadAssignment
  cluster_name: ${app}-pods
  endpoints:
  - locality: {zone: lab}
    load_balancing_weight: 1
    lb_endpoints:
    - endpoint:
        address:
          socket_address:
            address: 127.0.0.1
            port_value: ${blue.port}

- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: ${bank}
  transport_socket:
    name: tls
    typed_config:
      "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.UpstreamTlsContext
      common_tls_context:
        tls_certificate_sds_secret_configs:
        - {name: "${key}", sds_config: {ads: {}}}
        validation_context_sds_secret_config:
          name: ${ca}
          sds_config: {ads: {}}

- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: unused
  transport_socket:
    name: tls
    typed_config:
      "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.UpstreamTlsContext
      common_tls_context:
        validation_context_sds_secret_config:
          name: ${unused}
          sds_config: {ads: {}}

- "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.Secret
  name: ${bank}-key
  tls_certificate:
    certificate_chain: &certificate
      inline_string: |
        -----BEGIN CERTIFICATE-----
        MIIBITCBxwIUDufdkUivm7mEe8lDOr6mfNR3EI4wCgYIKoZIzj0EAwIwEjEQMA4G
        A1UEAwwHZXhhbXBsZTAgFw0yNjEyMjkxMTA4NDhaGA8yMTI2MTIwNTExMDg0OFow
        EjEQMA4GA1UEAwwHZXhhbXBsZTBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABESB
        DRRyMb9kE1BbZT7vrGxG4oCcFwSK5SFkeGLkxKJuWteocZh1SRfICHz1J8GcTw66
        wPBXrJRZ6lnO7CLFj9owCgYIKoZIzj0EAwIDSQAwRgIhAIzyi0hxlw/3aieDn+Fr
        n8y6biFr1b/bshmU38PkEqOKAiEA2bj5Q7lJtsBIohRq3S+5ZtitjOCsV/EZnWh4
        NhLlkbo=
        -----END CERTIFICATE-----
    private_key:
      inline_string: |
        -----BEGIN PRIVATE KEY-----
        MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQgdSXFP0c0c3rhVCPf
        sr6mFWYEr87lhK6LTen+9j279yWhRANCAAREgQ0UcjG/ZBNQW2U+76xsRuKAnBcE
        iuUhZHhi5MSiblrXqHGYdUkXyAh89SfBnE8OusDwV6yUWepZzuwixY/a
        -----END PRIVATE KEY-----

- "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.Secret
  name: ${app}
  validation_context:
    trusted_ca: *certificate

- "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.Secret
  name: spare
  generic_secret:
    secret:
      inline_string: made-up

- "@type": type.googleapis.com/envoy.service.runtime.v3.Runtime
  name: ${app}
  layer:
    greeting: "on"
