starter: reports-rejection
right: [counts]
wrong:
  nothing: reports-acceptance
  only-answered: waits-for-every-ack
  any-nack: recovers
  no-nack-is-yes: waits-for-every-ack
