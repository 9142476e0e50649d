starter: created
right: [patches]
wrong:
  nothing: created
  create-only: follows-the-spec
  replaces-spec: keeps-other-fields
  swallows-error: retried
  always-writes: writes-only-differences
  first-container: follows-the-spec
  no-owner: owned
  takes-theirs: leaves-theirs
  delegate: own-work
  replaces-containers: keeps-other-fields
  ignores-exists: leaves-theirs
  resets-command: keeps-other-fields
  unconditional: keeps-late-edit
  extra-arguments: follows-the-spec
  image-resets-container: keeps-other-fields
