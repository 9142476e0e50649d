starter: bad-is-never-served
right: [republishes-last-good]
wrong:
  nothing: good-is-published
  rolls-back: bad-is-never-served
  clears: last-good-is-kept
  silent: caller-is-told
  one-last-good: last-good-is-kept
  count-only: bad-is-never-served
  trusts-the-first: first-is-checked
  skips-same-version: caller-is-told
  skips-same-content: good-is-published
