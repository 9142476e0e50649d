starter: consistent
right: [drops-service-name]
wrong:
  nothing: both-services-kept
  endpoints-only: consistent
  renames-coupons: right-backends
