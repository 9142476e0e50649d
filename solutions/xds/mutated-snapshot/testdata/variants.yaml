starter: published-is-untouched
right: [merges]
wrong:
  nothing: move-arrives
  shallow-copy: published-is-untouched
  drops-the-rest: rest-is-kept
  by-prefix: rest-is-kept
  first-zone: only-ports-change
  loses-policy: only-ports-change
  ignores-no-snapshot: no-snapshot-reported
  any-case: rest-is-kept
  remembers-the-original: only-ports-change
  skips-same-port: move-arrives
