starter: old-client-updated
right: [counter, digest]
wrong:
  nothing: first-snapshot-served
  counts-resources: old-client-updated
  endpoints-only: every-type-counts
  alternates: one-meaning-per-version
  first-of-each-type: every-change-counts
  skips-secrets: every-change-counts
  empty-for-empty: removal-counts
  byte-counter: never-runs-out
  four-digits: never-runs-out
  no-type: type-counts
  sorted-duplicates: last-duplicate-counts
