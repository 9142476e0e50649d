starter: number-honoured
right: [json-number]
wrong:
  nothing: number-honoured
  missing-is-zero: missing-means-one
  defaults-on-decode: spec-survives
  message-omitempty: spec-survives
  go-quoting: written-back
