starter: as-declared
right: [rejects, accepts]
wrong:
  nothing: declared
  wrong-layer: right-layer
  nullable: absent-defaulted
  every-message: message-kept
  not-blank: message-kept
  keeps-example: other-rules-kept
  keeps-unknown: other-rules-kept
