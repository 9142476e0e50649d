starter: nothing-hidden
right: [default-zero]
wrong:
  nothing: tightened
  starts-parked: same-meaning
  requires-replicas: old-writers-work
  shallow: nothing-hidden
  loose-inside: tightened
  only-ipv4: old-writers-work
