starter: own-path
right: [keeps-unknown]
wrong:
  nothing: own-path
  path-only: status-stored
  schema-only: own-path
  requires-status: spec-stored
