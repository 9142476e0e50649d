# For the check: one more EDS Cluster.
resources:
- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: ${app}
  type: EDS
  eds_cluster_config:
    eds_config: {ads: {}}
