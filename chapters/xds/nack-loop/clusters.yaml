# The Cluster orders, with no Listener or route to it.
resources:
- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: orders
  type: EDS
  eds_cluster_config:
    eds_config: {ads: {}}
