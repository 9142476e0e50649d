# Replaces the Cluster of shop.yaml with one that grpc-go rejects.
resources:
- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: orders
  type: EDS
  lb_policy: MAGLEV
  eds_cluster_config: {eds_config: {ads: {}}}
