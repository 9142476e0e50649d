starter: nothing-discarded
right: [renames-cluster]
wrong:
  nothing: nothing-missing
  keeps-endpoints: nothing-discarded
  wrong-backend: right-backends
  mixed-backends: one-backend
  side-route: one-backend
