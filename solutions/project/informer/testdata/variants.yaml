starter: runs
stages: {connect: lists, watch: not-ready, sync: apps-wait, index: counts, handlers: exits}
right: [factory, from-the-text, own-deadline]
whole: [factory, from-the-text, nothing]
wrong:
  nothing: listens
  errors-are-404: bad-gateway
  retries: no-retry
  exits-silently: says-why
  plain-list: list-says-json
  default-only: lists
  asks-server: from-store
  remembers-keys: follows
  null-list: empty-list
  waits-first: serves-at-once
  asks-once: ready
  ready-if-any: ready-when-empty
  apps-at-once: apps-wait
  empty-app: apps
  selects-on-server: apps-from-store
  plain-churn: churn-says-json
  ignores-tombstone: missed-counted
  compares-apps: replaced-counted
  leaves-early: drains
  signal-context: drains
  keeps-serving: takes-no-more
  ten-seconds: waits-long
