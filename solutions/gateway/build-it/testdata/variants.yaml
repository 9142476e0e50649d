starter: reports
right: [counts-changes]
wrong:
  nothing: serves
  counts-rounds: comes-to-rest
  old-pods: never-claims-early
  clears: serves
  no-policy: weathers-the-storm
  mutates-cache: shared-untouched
