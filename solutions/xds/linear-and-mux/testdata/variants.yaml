starter: every-type-served
right: [every-type, own-type]
wrong:
  nothing: endpoints-from-linear
  lists-types: every-type-served
  no-delta: runs
  delta-from-snapshots: delta-served
  envoy-types-only: rare-types-served
