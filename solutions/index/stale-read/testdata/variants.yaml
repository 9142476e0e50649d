starter: one-helper
right: [asks-server]
wrong:
  nothing: helper-created
  swallows-errors: each-app-served
  one-name: each-app-served
  remembers: helper-comes-back
  returns-exists: comes-to-rest
  skips-index: only-where-needed
  truncated-name: each-app-served
  list-error-ignored: one-helper
  name-by-uid: same-name-same-helper
  name-taken: name-may-be-taken
