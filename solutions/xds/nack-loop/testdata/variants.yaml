starter: loop-ends
right: [fully-acked]
wrong:
  nothing: good-snapshots-stay
  one-ack: loop-ends
  first-snapshot: back-to-last-good
  any-nack: late-nack-ignored
  previous-only: two-bad-in-a-row
