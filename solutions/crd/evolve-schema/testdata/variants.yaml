starter: nothing-hidden
right: [no-default]
wrong:
  nothing: tightened
  starts-parked: same-meaning
  requires-replicas: old-writers-work
  shallow: nothing-hidden
  loose-inside: tightened
