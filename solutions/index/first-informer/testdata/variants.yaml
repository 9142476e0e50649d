starter: waits-for-sync
right: [polls]
wrong:
  nothing: waits-for-sync
  asks-once: waits-for-sync
  reads-first: reads-after-sync
  ignores-result: ends-with-context
  ignores-context: ends-with-context
  first-ten: reads-after-sync
  own-timeout: no-limit-of-its-own
  counted-tries: no-limit-of-its-own
  deadline-is-fine: ends-with-context
