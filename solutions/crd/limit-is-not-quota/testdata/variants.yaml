starter: gateways-counted
right: [two-quotas]
wrong:
  nothing: gateways-counted
  no-surge: room-to-roll
  generous: pods-bounded
  counts-deployments: gateways-counted
  adds-memory: pods-admitted
