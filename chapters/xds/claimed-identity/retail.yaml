# The tenant retail: a Cluster, and the Secret that it names. The key is made up.
resources:
- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: stock
  transport_socket:
    name: tls
    typed_config:
      "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.UpstreamTlsContext
      common_tls_context:
        tls_certificate_sds_secret_configs:
        - {name: till-key, sds_config: {ads: {}}}

- "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.Secret
  name: till-key
  tls_certificate:
    certificate_chain: {inline_string: made-up certificate}
    private_key: {inline_string: made-up key}
