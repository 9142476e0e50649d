resources:
- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: bank
  transport_socket:
    name: tls
    typed_config:
      "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.UpstreamTlsContext
      common_tls_context:
        tls_certificate_sds_secret_configs: [{name: tls, sds_config: {ads: {}}}]
- "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.Secret
  name: tls
  tls_certificate:
    certificate_chain: {inline_string: public-part}
    private_key: {inline_string: not-a-real-key}
