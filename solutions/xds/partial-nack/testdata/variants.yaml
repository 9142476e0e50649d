starter: last-good-content
right: [by-version]
wrong:
  nothing: last-good-content
  old-version: client-restored
  one-version: client-restored
  listeners-only: client-restored
  every-type: only-what-differs
  pointers: only-what-differs
  no-removals: doubts-reported
  four-types: last-good-content
  skips-new-type: added-type-removed
  removed-by-count: doubts-reported
  first-rejected-only: doubts-reported
  skips-emptied: client-restored
