starter: claims-only-applied
right: [reports-seven, no-second-read]
wrong:
  nothing: catches-up
  status-first: claims-only-applied
  retries-conflict: claims-only-applied
  condition-ahead: claims-only-applied
  ignores-apply-error: claims-only-applied
  always-writes: comes-to-rest
  ignores-read-error: handles-errors
  ignores-registry-error: handles-errors
  delegate: own-work
  number-only: catches-up
  no-uid: claims-only-applied
  retry-forgets-uid: claims-only-applied
  remembers-by-name: claims-only-applied
