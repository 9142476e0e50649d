starter: few-visited
right: [by-keys]
wrong:
  nothing: right-pods
  by-name: right-pods
  first-owner: every-owner
  index-unused: few-visited
  swallows-error: reports-errors
  short-uid: right-at-scale
  controller-wins: same-pods
  skips-terminating: same-pods
  pod-owners: same-pods
  scan-if-empty: no-scan-for-none
