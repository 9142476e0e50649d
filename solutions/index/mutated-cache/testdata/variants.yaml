starter: store-untouched
right: [patch]
wrong:
  nothing: failed-write-retried
  shallow-copy: store-untouched
  undoes-on-error: index-follows
  swallows-error: failed-write-retried
  wipes-labels: keeps-the-rest
  writes-store: shared-untouched
