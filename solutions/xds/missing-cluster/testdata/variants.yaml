starter: duplicate-refused
right: [counts-and-sets]
wrong:
  nothing: sound-published
  no-weighted: weighted-refused
  no-secrets: missing-secret-refused
  empty-name: sound-published
