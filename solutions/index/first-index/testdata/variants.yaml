starter: unlabelled-left-out
right: [ranges]
wrong:
  nothing: filed-by-value
  drops-empty: empty-is-a-value
  no-labels-only: unlabelled-left-out
  fixture-values: any-pod
  forged-dump: any-pod
  delegates: own-work
  shared-slice: any-pod
  skips-terminating: any-pod
