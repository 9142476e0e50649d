starter: replicas-bounded
right: [cel-rules, request-timeout-seconds]
wrong:
  nothing: good-input-stored
  optional-spec: replicas-required
  counts-bytes: good-input-stored
  fractions: replicas-bounded
  keeps-unknown: unit-in-name
  pattern: good-input-stored
  no-timeout-bound: timeout-bounded
  no-message-bound: message-bounded
  nullable: replicas-required
  no-control: good-input-stored
