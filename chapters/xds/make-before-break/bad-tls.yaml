# A Cluster that a client rejects: a key log needs a path.
resources:
- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: vault
  type: STATIC
  connect_timeout: 1s
  transport_socket:
    name: tls
    typed_config:
      "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.UpstreamTlsContext
      common_tls_context:
        key_log: {path: ""}
