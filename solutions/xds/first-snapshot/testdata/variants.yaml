starter: has-routes
right: [renames-references]
wrong:
  nothing: has-listener
  no-cluster: has-cluster
  copies-example: has-cluster
  routes-to-example: has-endpoints
  forgets-type: accepted
  wrong-backend: answered
  both-backends: one-backend
  no-weight: answered
  no-prefix: valid
  catch-all: match-kept
  all-renamed-orders: names-kept
