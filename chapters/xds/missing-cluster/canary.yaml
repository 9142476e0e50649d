resources:
- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: canary
  type: EDS
  eds_cluster_config:
    eds_config: {ads: {}}
    service_name: orders
