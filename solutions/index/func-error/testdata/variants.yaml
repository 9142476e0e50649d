starter: runs
right: [leaves-out]
wrong:
  nothing: good-pods-filed
  wraps: runs
  ignores-error: no-guessing
