starter: runs
right: [digests, from-the-text]
whole: [digests, from-the-text, nothing]
stages:
  serve: clusters
  build: followed
  follow: clusters-warm
  warm: refusal-logged
  refuse: own-services
  group: acks-logged
  report: rolled-back
wrong:
  nothing: listens
  graceful: stops
  ads-true: listeners
  listen-needs-port: listeners
  counter: survives-restart
  one-version: only-what-changed
  never-empty: added-and-removed
  endpoints-beside-clusters: clusters-warm
  brief-orphans: removed-while-warming
  lenient: last-good-stays
  silent: refusal-logged
  silent-when-missing: no-file-refused
  same-reason: refused-again
  repeats-refusal: logged-once
  gives-up: recovers
  default-apart: twice-in-a-group
  forgets-old-groups: empty-group
  renews-all-groups: others-undisturbed
  any-port: port-is-used
  claimed-version: nacks-logged
  only-that-type: rolled-back
  digest-versions: new-version
  all-groups: other-groups-stay
  retries: not-retried
  keeps-four: several-bad
  listeners-only: any-type
  falls-to-nothing: nothing-earlier
  frozen: good-stays
