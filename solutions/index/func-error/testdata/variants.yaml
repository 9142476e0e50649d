starter: runs
right: [leaves-out]
wrong:
  nothing: good-pods-filed
  wraps: runs
  ignores-error: no-guessing
  label-as-bucket: no-guessing
  floats: no-guessing
  unlabelled-invalid: unlabelled-left-out
  range-first: no-guessing
