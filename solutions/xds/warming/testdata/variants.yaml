starter: clusters-warm
right: [appends]
wrong:
  nothing: clusters-warm
  no-delta: clusters-warm
  own-name: clusters-warm
  first-cluster: clusters-warm
  one-version: clusters-warm
  all-endpoints: nothing-else
  any-cluster: nothing-else
  in-place: no-errors
  drops-endpoints: content-kept
  unless-changed: overtaken
  both-names: nothing-else
  by-prefix: nothing-else
  toggles: clusters-warm
  stops-at-static: clusters-warm
