# For the check: a Cluster that names its endpoints by service_name.
resources:
- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: ${app}
  type: EDS
  eds_cluster_config:
    eds_config: {ads: {}}
    service_name: ${name}
