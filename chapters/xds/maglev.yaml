# The Cluster orders, with a policy that Envoy has and gRPC lacks.
resources:
- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: orders
  type: EDS
  lb_policy: MAGLEV
  eds_cluster_config:
    eds_config: {ads: {}}
