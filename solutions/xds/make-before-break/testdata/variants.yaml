starter: route-waits
right: [remembers-acks]
wrong:
  nothing: first-snapshot-served
  ignores-names: route-waits
  removes-with-switch: old-cluster-waits
  ignores-version: old-cluster-waits
  clusters-only: route-waits
  one-rollout: rollout-finishes
  never-removes: rollout-finishes
  counts-nacks: nack-stops-it
  drops-error: errors-returned
  cluster-names: needs-no-endpoints
  endpoints-only: nack-stops-it
  late-build-error: errors-returned
