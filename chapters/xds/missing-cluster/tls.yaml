# A Cluster that checks its backends' certificates against the Secret payments-ca.
resources:
- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: payments
  transport_socket:
    name: tls
    typed_config:
      "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.UpstreamTlsContext
      common_tls_context:
        validation_context_sds_secret_config:
          name: payments-ca
          sds_config: {ads: {}}
