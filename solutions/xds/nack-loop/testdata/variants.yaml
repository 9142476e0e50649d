starter: loop-ends
right: [fully-acked]
wrong:
  nothing: good-snapshots-stay
  listeners-only: loop-ends
  first-snapshot: back-to-last-good
  one-history: back-to-last-good
  old-version: client-restored
  one-rollback-version: client-restored
  any-nack: late-nack-ignored
  previous-only: two-bad-in-a-row
  every-key: other-keys-stay
  says-nothing: nothing-to-go-back-to
  drops-error: errors-returned
  four-types: all-types-return
  history-of-four: two-bad-in-a-row
  ignores-endpoints: loop-ends
