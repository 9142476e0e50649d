starter: comes-to-rest
right: [remembers]
wrong:
  nothing: applies-and-reports
  no-requeue: no-futile-writes
  ignores-image: undoes-edits
  trusts-status: undoes-edits
