# A Cluster that needs no endpoints.
resources:
- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: ${to}
  type: STATIC
  connect_timeout: 1s
