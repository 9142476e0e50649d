# The Cluster orders, with a connect_timeout of one second.
resources:
- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: orders
  type: EDS
  connect_timeout: 1s
  eds_cluster_config:
    eds_config: {ads: {}}
