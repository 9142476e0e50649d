starter: reports
right: [counts-changes, digests]
wrong:
  nothing: serves
  counts-rounds: comes-to-rest
  clears: serves
  mutates-cache: shared-untouched
  no-policy: follows-policy
  old-pods: claims-only-what-is-true
  counts-only: never-claims-early
  default-only: each-gateway
  never-rejected: reports-rejection
  counts-from-one: survives-a-restart
  keeps-endpoints: withdraws
  applies-once: weathers-the-storm
