starter: duplicate-refused
right: [counts-and-sets]
wrong:
  nothing: sound-published
  no-weighted: weighted-refused
  no-secrets: missing-secret-refused
  empty-name: sound-published
  any-secret: missing-secret-refused
  first-secret: missing-secret-refused
  neighbours-only: duplicate-refused
  no-plain-routes: missing-cluster-refused
  redirect-ends-host: missing-cluster-refused
  equal-twins: duplicate-refused
  no-routes-no-check: missing-secret-refused
  remembers-secrets: missing-secret-refused
