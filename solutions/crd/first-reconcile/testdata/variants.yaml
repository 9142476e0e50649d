starter: created
right: [patches]
wrong:
  nothing: created
  create-only: follows-the-spec
  replaces-spec: keeps-other-fields
  swallows-error: retried
  always-writes: writes-only-differences
