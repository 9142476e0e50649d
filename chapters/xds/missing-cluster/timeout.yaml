resources:
- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: reports
  connect_timeout: 0s
