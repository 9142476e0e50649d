starter: one-bucket-per-label
right: [splits]
wrong:
  nothing: one-bucket-per-label
  values-only: one-bucket-per-label
  padded: no-other-buckets
  skips-empty: one-bucket-per-label
  annotations-too: no-other-buckets
  skips-terminating: one-bucket-per-label
