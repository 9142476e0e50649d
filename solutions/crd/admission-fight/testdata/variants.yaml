starter: comes-to-rest
right: [remembers]
wrong:
  nothing: applies-and-reports
  no-requeue: no-futile-writes
  ignores-image: no-futile-writes
  trusts-status: undoes-edits
  sends-dryrun: admitted-once
  every-container: keeps-sidecar
  takes-theirs: leaves-theirs
  not-put-back: undoes-edits
