starter: published-is-untouched
right: [merges]
wrong:
  nothing: move-arrives
  shallow-copy: published-is-untouched
  drops-the-rest: rest-is-kept
