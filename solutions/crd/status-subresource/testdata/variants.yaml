starter: own-path
right: [keeps-unknown, validates]
wrong:
  nothing: own-path
  path-only: status-stored
  schema-only: own-path
  requires-status: spec-stored
  enum-true: status-stored
  requires-observed: status-stored
  short-message: status-stored
  max-items: status-stored
