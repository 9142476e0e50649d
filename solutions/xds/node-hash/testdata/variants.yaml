starter: grouped-by-tenant
right: [as-map]
wrong:
  nothing: grouped-by-tenant
  by-cluster: grouped-by-tenant
  falls-back-to-id: strays-kept-apart
  tests-presence: strays-kept-apart
  fixture-names: grouped-by-tenant
  lower-case: grouped-by-tenant
  nil-node: runs
  empty-for-nil: no-node-kept-apart
  trims: grouped-by-tenant
