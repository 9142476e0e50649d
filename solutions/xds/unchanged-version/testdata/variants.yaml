starter: old-client-updated
right: [counter]
wrong:
  nothing: first-snapshot-served
  counts-resources: old-client-updated
  endpoints-only: every-type-counts
  alternates: one-meaning-per-version
