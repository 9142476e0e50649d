starter: every-type-served
right: [lists-types]
wrong:
  nothing: endpoints-from-linear
  no-delta: runs
  delta-from-snapshots: delta-served
