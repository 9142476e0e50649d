# A Cluster that Envoy would refuse: its timeout is negative.
resources:
- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: nonsense
  type: EDS
  connect_timeout: -5s
