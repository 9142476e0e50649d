starter: reports-rejection
right: [counts]
wrong:
  nothing: reports-acceptance
  only-answered: waits-for-every-ack
  any-nack: recovers
  no-nack-is-yes: waits-for-every-ack
  early-pending: reports-rejection
  cluster-nack-only: any-nack
  skips-listener: any-answers
  ack-outranks-nack: any-nack
  needs-reason: any-nack
  nack-prefix: any-answers
