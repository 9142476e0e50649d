starter: created
right: [patches]
wrong:
  nothing: created
  create-only: follows-the-spec
  replaces-spec: keeps-other-fields
  swallows-error: retried
  always-writes: writes-only-differences
  first-container: keeps-other-fields
  no-owner: owned
  takes-theirs: leaves-theirs
  delegate: own-work
  replaces-containers: keeps-other-fields
  ignores-exists: leaves-theirs
