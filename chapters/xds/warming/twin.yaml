# A new Cluster, whose endpoints the client already has for another.
resources:
- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: ${twin}
  type: EDS
  connect_timeout: ${b}s
  eds_cluster_config:
    service_name: ${pool}
    eds_config: {ads: {}}
