starter: replicas-bounded
right: [cel-rules]
wrong:
  nothing: good-input-stored
  optional-spec: replicas-required
  counts-bytes: good-input-stored
  fractions: replicas-bounded
  keeps-unknown: unit-in-name
