starter: gateways-counted
right: [two-quotas, extra-counts]
wrong:
  nothing: gateways-counted
  no-surge: room-to-roll
  generous: pods-bounded
  counts-deployments: gateways-counted
  adds-memory: pods-admitted
  replicasets: room-to-roll
  in-words: installs
