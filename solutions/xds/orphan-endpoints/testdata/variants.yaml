starter: consistent
right: [drops-service-name]
wrong:
  nothing: both-services-kept
  endpoints-only: consistent
  renames-coupons: right-backends
  no-locality: accepted
  no-weight: right-backends
  both-backends: one-backend
  twice: valid
  rare-fraction: one-backend
