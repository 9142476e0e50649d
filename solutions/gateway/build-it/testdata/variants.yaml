starter: reports
right: [counts-changes, digests]
wrong:
  nothing: serves
  counts-rounds: comes-to-rest
  clears: serves
  mutates-cache: shared-untouched
  no-policy: follows-policy
  default-only: each-gateway
  never-rejected: reports-rejection
  counts-from-one: survives-a-restart
  keeps-endpoints: withdraws
  applies-once: serves
  old-pods: never-claims-early
  any-pods: claims-only-what-is-true
  two-at-most: weathers-the-storm
  accepted-sticks: claims-only-what-is-true
  keeps-last-pods: drops-the-last-pod
  rejected-needs-rollout: reports-rejection
  deleted-while-down: withdraws-after-a-restart
