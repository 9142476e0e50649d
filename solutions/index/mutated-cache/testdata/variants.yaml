starter: store-untouched
right: [patch]
wrong:
  nothing: failed-write-retried
  shallow-copy: store-untouched
  undoes-on-error: index-follows
  swallows-error: failed-write-retried
  writes-store: shared-untouched
  default-only: moves-any-pod
  nil-map: runs
  always-writes: no-needless-writes
  overwrites: changes-only-foo
  retries-deleted: deletion-handled
  wipes-labels: changes-only-foo
  retries-some-errors: any-error-retried
